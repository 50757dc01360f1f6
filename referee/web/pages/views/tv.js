// The view for a TV: the standings or the hand just played, the last race, and the code to join.

import { get } from "../lib/api.js";
import { h, hint, part } from "../lib/dom.js";
import { loader } from "../lib/loader.js";
import { state } from "../lib/state.js";
import { cardChip, deals, headline, progress, ruled, subline, victory } from "../lib/words.js";
import { afterShout } from "../parts/after_shout.js";
import { around, clipPlayer } from "../parts/clip.js";
import { standingsGrid } from "../parts/standings.js";

const MOST_CODES = 2;

export function tvView() {
  const shouted = afterShout();
  const result = h("p.status");
  const standings = part("div.tiles", (matches, waiting) =>
    waiting ? h("section", {}, h("p.status", {}, "Let's play Nertz")) : matches.map(tile),
  );
  const words = part(
    "p.verdict",
    (race) => race && [cardChip(race.card), ` ${headline(race)}. ${subline(race)}`, ruled(race)],
  );
  const clipOf = (stretch) => clipPlayer(state.board.filmedHand, stretch, { unattended: true });
  const film = part("div.screen", (id, stretch) => id && clipOf(stretch));
  const race = h("section.last-race", {}, h("h2", {}, "The last race"), words, film);
  const codes = part("section.joining", (invitations) => invitations.map(code));
  const loading = loader(async () =>
    codes.show((await get("invitation")).filter(({ likely }) => likely).slice(0, MOST_CODES)),
  );
  const view = h(
    "div.tv",
    {},
    h("div.scoreboard", {}, result, shouted, standings),
    h("div.stack", { inert: true }, race, codes),
  );
  view.update = (board) => {
    const { tables, filmedMatch: match, filmedHand: hand } = board;
    shouted.update({ ...board, match, hand, camera: board.filming });
    result.textContent = !shouted.hidden && match.over ? victory(match) : "";
    const all = board.numbers.length || !match ? Object.entries(tables) : [[null, match]];
    const others = all.filter(([, { id }]) => shouted.hidden || id !== match.id);
    standings.show(others, all.length === 0);
    const last = hand?.races.at(-1);
    const playable = last && hand.has_video && !board.filmedQuarrel;
    race.hidden = !last;
    words.show(last);
    film.show(playable && hand.id, playable && around(last), board.deletions);
    loading.update(board);
  };
  return view;
}

const code = ({ qr }, index) => [
  h("img.qr", { src: qr, alt: "A QR code" }),
  h("p", {}, index ? "Or try this one" : "Scan to join"),
];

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
