// The view for a TV. It has no controls: the standings, the last race, and the code to join.

import { get } from "../lib/api.js";
import { h, hint, part } from "../lib/dom.js";
import { loader } from "../lib/loader.js";
import { cardChip, deals, progress, verdict, victory } from "../lib/words.js";
import { clipPlayer } from "../parts/clip.js";
import { AFTER_S, BEFORE_S, ruled } from "../parts/rulings.js";
import { standingsGrid } from "../parts/standings.js";

export function tvView() {
  const standings = part("div.tiles", (matches) =>
    matches.length ? matches.map(tile) : h("section", {}, h("p.status", {}, "Let's play Nertz")),
  );
  const words = part(
    "p.verdict",
    (race) => race && [cardChip(race.card), " ", verdict(race), ruled(race)],
  );
  let latest;
  const film = part("div", (hand, t) => {
    const stretch = { start: t - BEFORE_S, stop: t + AFTER_S, spot: latest.race.spot };
    return latest.hand.has_video && clipPlayer(latest.hand, stretch);
  });
  const race = h("section", { hidden: true }, h("h2", {}, "The last race"), words, film);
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
    if (hand?.races.length) {
      latest = { hand, race: { ...hand.races.at(-1), type: "race" } };
      words.show(latest.race);
      film.show(hand.id, Math.round(10 * latest.race.t) / 10);
    }
    race.hidden = !latest;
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
