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

/** A line of a list, `t` seconds into a hand. */
export function timedLine(t, card, words, action, kind = "") {
  const time = h("span.time", {}, clock(t));
  const cells = [time, cardChip(card) ?? h("span"), h("span", {}, words)];
  return h("li", {}, button(cells, action, `line.${kind}`));
}

export function feed(hand, moments, choose) {
  const line = (moment) => {
    const { t, card, type } = moment;
    const words = [WORDS[type](moment), awaitsRuling(hand, moment) && tag("to rule on", "bad")];
    return timedLine(t - hand.span[0], card, words, () => choose(moment), type);
  };
  return moments.length ? h("ol.feed", {}, moments.map(line)) : hint("Nothing yet.");
}

/** The last card on each pile by `t`. */
export function topsAt(hand, t = Infinity) {
  const tops = new Map();
  for (const play of hand.plays) if (play.t <= t && play.spot) tops.set(play.pile, play);
  return [...tops.values()];
}
