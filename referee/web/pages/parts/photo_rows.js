// A photo's rows, straightened, with each card large enough for a finger.

import { button, buttonFor, dialog } from "../lib/controls.js";
import { h, hint, percent, placedAt, row, warning } from "../lib/dom.js";
import { clamp } from "../lib/shapes.js";
import { counted, sentence } from "../lib/words.js";
import { key } from "./marks.js";

const TILE_PX = [46, 120];
const USUAL_TILE_PX = 50;

/** The whole photo, to see that no row is missing. */
export function overview(photo, names) {
  if (!photo.kept) return hint("This photo's pictures have been deleted. Its cards still count.");
  const at = (spot) => ({ style: placedAt(spot) });
  const marks = ({ tiles, counts }, index) => [
    tiles
      .filter((tile) => counts && tile.counted)
      .map((tile) => h(`span.dot.seat${names.indexOf(tile.player) + 1}`, at(tile.spot))),
    h("span.tag.quiet", at(tiles[0].spot), index + 1),
  ];
  const alt = photo.nertz ? "The Nertz piles" : "The center cards";
  const picture = h("img", { src: `/api/photos/${photo.id}`, alt });
  return h("div.spread-photo.overview", {}, picture, photo.rows.map(marks));
}

/** `change` sends a change to this row. */
export function rowOfCards(photo, index, title, names, change) {
  const { tiles, counts, also_in: alsoIn, doubt, checked } = photo.rows[index];
  const lengths = tiles.map(({ span }) => span[1] - span[0]).sort((a, b) => a - b);
  const usual = lengths[Math.floor((lengths.length - 1) / 2)];

  function slice({ span: [first, last] }, zoom = 1) {
    const length = last - first;
    const wide = (USUAL_TILE_PX * length) / usual;
    const style = {
      width: `${zoom * clamp(wide, ...TILE_PX)}px`,
      backgroundImage: photo.kept ? `url(/api/photos/${photo.id}?row=${index})` : "none",
      backgroundSize: `${percent(1 / length)} 100%`,
      backgroundPositionX: percent(first / Math.max(1 - length, 0.001)),
    };
    return h("span.slice", { style });
  }

  function choose(tile) {
    const place = tiles.filter((other) => other.card === tile.card).indexOf(tile);
    const players = tile.said ?? (tile.player ? [null] : []); // null stays with its back's owner
    const settle = (cards) => () =>
      change({ cards: { [tile.card]: cards } }).then(() => box.close());
    const choices = (cards, label) =>
      names.map((name) =>
        button([key(names, name), name], settle(cards(name)), "", { "aria-label": label(name) }),
      );
    const instead = (name) => players.toSpliced(place, 1, name);
    const beside = (name) => players.toSpliced(place + 1, 0, name);
    const without = players.toSpliced(place, 1);
    const box = dialog(
      tile.counted ? "Whose is this card?" : "Is there a card here?",
      h("div.row-of-cards", {}, slice(tile, 1.5)),
      row(choices(instead, String), button("No card", settle(without), "danger")),
      tile.player && [
        hint("Or add one more card beside it:"),
        row(choices(beside, (name) => `One more for ${name}`)),
      ],
    );
  }

  function card(tile, number) {
    const label = `${title}, card ${number + 1}: ${tile.player ?? "not counted"}`;
    const kind = tile.doubtful ? "tile.doubtful" : "tile";
    return button([slice(tile), key(names, tile.player)], () => choose(tile), kind, { "aria-label": label });
  }

  const act = (label, body) => buttonFor(label, title, () => change(body));
  const cards = counted(tiles.filter((tile) => tile.counted).length, "card");
  const state = counts ? cards : alsoIn ? `counted in photo ${alsoIn}` : "left out";
  return h(
    "div.stack.counted-row",
    {},
    h(
      "div.row.spread",
      {},
      h("h3", {}, `Row ${index + 1}: ${state}`, checked && counts && ", checked"),
      counts ? act("Leave out", { counts: false }) : act("Count it", { counts: alsoIn ? true : null }),
    ),
    counts && h("div.row-of-cards", {}, tiles.map(card)),
    doubt && row(warning(sentence(doubt)), act("It is right", { checked: true })),
  );
}
