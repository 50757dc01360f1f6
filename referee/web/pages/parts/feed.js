// A hand's plays, races and fouls as a list.

import { button } from "../lib/controls.js";
import { h, hint } from "../lib/dom.js";
import { cardChip, charge, clock, headline, listed, ruled, tag } from "../lib/words.js";
import { awaitsRuling } from "./rulings.js";

const WORDS = {
  race: (race) => `Race: ${listed(race.players)}. ${headline(race)}.${ruled(race)}`,
  foul: (foul) => `${charge(foul)}.${ruled(foul)}`,
  play: (play) => [
    listed(play.scores_for) || (play.player ?? "Someone"),
    play.inferred && tag("hidden", "quiet"),
    !play.scores_for.length && tag("no point", "quiet"),
  ],
};

export function feed(hand, moments, choose) {
  const line = (moment) => {
    const open = awaitsRuling(hand, moment) && tag("to rule on", "bad");
    const cells = [
      h("span.time", {}, clock(moment.t - hand.span[0])),
      cardChip(moment.card) ?? h("span"),
      h("span", {}, WORDS[moment.type](moment), open),
    ];
    return h(
      "li",
      {},
      button(cells, () => choose(moment), `line.${moment.type}`),
    );
  };
  return moments.length ? h("ol.feed", {}, moments.map(line)) : hint("Nothing yet.");
}

/** The last card on each pile by `t`. */
export function topsAt(hand, t = Infinity) {
  const tops = new Map();
  for (const play of hand.plays) if (play.t <= t && play.spot) tops.set(play.pile, play);
  return [...tops.values()];
}
