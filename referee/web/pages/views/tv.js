// The view for a TV. It has no controls: the standings, the last race, and the code to join.

import { get } from "../lib/api.js";
import { h, hint, part } from "../lib/dom.js";
import { loader } from "../lib/loader.js";
import { state } from "../lib/state.js";
import { cardChip, deals, headline, progress, ruled, subline, victory } from "../lib/words.js";
import { around, clipPlayer } from "../parts/clip.js";
import { standingsGrid } from "../parts/standings.js";

export function tvView() {
  const standings = part("div.tiles", (matches) =>
    matches.length ? matches.map(tile) : h("section", {}, h("p.status", {}, "Let's play Nertz")),
  );
  const words = part(
    "p.verdict",
    (race) => race && [cardChip(race.card), ` ${headline(race)}. ${subline(race)}`, ruled(race)],
  );
  const clipOf = (stretch) => clipPlayer(state.board.filmedHand, stretch, { unattended: true });
  const film = part("div.screen", (id, stretch) => id && clipOf(stretch));
  const race = h("section.last-race", {}, h("h2", {}, "The last race"), words, film);
  const code = part(
    "section.joining",
    (first) =>
      first && [h("img.qr", { src: first.qr, alt: "A QR code" }), h("p", {}, "Scan to join")],
  );
  const loading = loader(async () => code.show((await get("invitation"))[0]));
  const view = h("div.tv", { inert: true }, standings, h("div.stack", {}, race, code));
  view.update = (board) => {
    const { tables, match, filmedHand: hand } = board;
    const all = Object.entries(tables);
    standings.show(all.length ? all : match ? [[null, match]] : []);
    const last = hand?.races.at(-1);
    const playable = last && hand.has_video && !board.filmedQuarrel;
    race.hidden = !last;
    words.show(last);
    film.show(playable && hand.id, playable && around(last), board.deletions);
    loading.update(board);
  };
  return view;
}

const tile = ([number, match]) =>
  h(
    "section",
    {},
    number && h("h1", {}, `Table ${number}`),
    h("h2", {}, progress(match)),
    match.over && h("p.status", {}, victory(match)),
    standingsGrid(match),
    hint(deals(match)),
  );
