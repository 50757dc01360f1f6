// Each player's back, and decks that change hands.

import { patch, post, put } from "../lib/api.js";
import { button, fileButton, saving } from "../lib/controls.js";
import { h, hint, link, panel, part, row, select } from "../lib/dom.js";
import { refresh, state } from "../lib/state.js";
import { nameOf } from "../lib/words.js";
import { picture } from "../parts/picture.js";

const LETTERS = [
  ["", "Letters: any"],
  ["en", "J Q K (English)"],
  ["nl", "B V H (Dutch)"],
  ["fr", "V D R (French)"],
  ["de", "B D K (German)"],
  ["sv", "Kn D K (Swedish)"],
];

export function backsStep() {
  const shown = picture();
  const decks = part("section", decksOf);
  const how = hint(
    "One at a time, lay a card face down, alone in the middle. With the backs, the referee can ",
    "count a spread after the call. It scores the play without them, so you may skip this.",
  );
  const view = h("div.columns.even", {}, panel("Show each back", shown, how), decks);
  view.update = ({ camera, match, indices }) => {
    shown.hidden = !camera?.size;
    decks.show(match.roster, Boolean(camera?.size), indices);
  };
  return view;
}

async function hold(decks) {
  const { id, edition, roster, rules } = state.board.match;
  await put(`match?match=${id}`, {
    edition,
    rules,
    roster: roster.map((entrant, seat) => ({ ...entrant, deck: decks[seat] })),
  });
  await refresh();
}

function lettersOf(deck, name, chosen) {
  const onchange = saving(async ({ value }) => {
    await patch(`decks/${deck}`, { indices: value || null });
    await refresh();
  });
  return select(LETTERS, chosen ?? "", { onchange, "aria-label": `The letters on ${name}'s deck` });
}

function decksOf(roster, hasPicture, indices) {
  const decks = roster.map((entrant) => entrant.deck);
  const line = (entrant, seat) => {
    const name = nameOf(entrant);
    const learn = async (path, photo) => hold(decks.with(seat, (await post(path, photo)).id));
    const onchange = saving(({ value }) =>
      hold(decks.with(seat, decks[value]).with(value, decks[seat])),
    );
    const others = roster.map((other, index) => [
      index,
      index === seat ? "Swap with…" : nameOf(other),
    ]);
    const back = entrant.deck
      ? h("img.back", { src: `/api/decks/${entrant.deck}`, alt: `${name}'s back` })
      : h("span.back", {}, "none");
    const ways = row(
      hasPicture &&
        button("It's in the middle", () => learn("decks/shown"), "", {
          "aria-label": `${name}'s back is in the middle`,
        }),
      fileButton(
        "From a photo",
        "image/*,.heic",
        (file) => learn("decks", file),
        `A photo of ${name}'s back`,
      ),
      entrant.deck && select(others, seat, { onchange, "aria-label": `Swap ${name}'s deck` }),
      entrant.deck && lettersOf(entrant.deck, name, indices[entrant.deck]),
    );
    return h("li.deck", {}, back, h("div.stack", {}, h("strong", {}, name), ways));
  };
  return [
    h("h2", {}, "Decks"),
    h("ul.list", {}, roster.map(line)),
    row(
      link("Next: the table", "#/setup/table", "main"),
      decks.some(Boolean) &&
        button("Pass each deck down the list", () => hold([decks.at(-1), ...decks.slice(0, -1)])),
    ),
  ];
}
