// A play, a race or a foul with its frames, for the table to accept or overrule.

import { button, dialog, number } from "../lib/controls.js";
import { field, h, hint, row } from "../lib/dom.js";
import { isKeeper } from "../lib/state.js";
import { cardChip, charge, listed, verdict } from "../lib/words.js";
import { clipPlayer } from "./clip.js";
import { decide } from "./corrections.js";

export const BEFORE_S = 0.7;
export const AFTER_S = 1.2;
const ASKS = { race: askRace, foul: askFoul, play: askPlay };
export const TITLES = { race: "A race", foul: "A foul?", play: "Whose card?" };

/** All that happened, in order, each with its `type`. */
export function momentsOf(hand) {
  const typed = (list, type) => list.map((moment) => ({ ...moment, type }));
  const all = [
    ...typed(hand.plays, "play"),
    ...typed(hand.races, "race"),
    ...typed(hand.fouls, "foul"),
  ];
  return all.sort((a, b) => a.t - b.t);
}

export function isOpen(hand, moment) {
  const settledByRule =
    moment.type === "race" && !moment.first && hand.rules.close_race === "both-stay";
  return moment.type !== "play" && !moment.ruling && !moment.conceded && !settledByRule;
}

export function ruled({ type, ruling }) {
  if (!ruling) return "";
  if (type === "foul") return ruling.upheld ? " Upheld." : " Dismissed.";
  return ` The table gave it to ${ruling.winner ?? "both"}.`;
}

export function ruling(hand, moment) {
  const { t, spot } = moment;
  const [words, choices] = ASKS[moment.type](hand, moment);
  return [
    h("p.verdict", {}, cardChip(moment.card), " ", words, ruled(moment)),
    isKeeper() ? row(choices) : hint("The host or a scorekeeper rules."),
    hand.has_video && clipPlayer(hand, { start: t - BEFORE_S, stop: t + AFTER_S, spot }),
  ];
}

export const openRuling = (hand, moment) => dialog(TITLES[moment.type], () => ruling(hand, moment));

function askRace(hand, race) {
  const give = (winner) => () => decide(hand, { kind: "race", at: race.at, winner });
  const choice = (name) =>
    name === race.first
      ? button(`Accept: ${name}`, give(name), "main.once")
      : button(`${name} was first`, give(name), "once");
  return [verdict(race), [race.players.map(choice), button("Both score", give(null), "once")]];
}

function askFoul(hand, foul) {
  const cost = number(foul.ruling?.forfeit ?? 0);
  const rule = (upheld) => () =>
    decide(hand, {
      kind: "foul",
      at: foul.at,
      foul: foul.kind,
      upheld,
      forfeit: cost.valueAsNumber || 0,
    });
  const choices = [
    button("Uphold", rule(true), "main.once"),
    button("Dismiss", rule(false), "once"),
  ];
  return [charge(foul), [choices, foul.player && field("Points off", cost)]];
}

function askPlay(hand, play) {
  const give = (player) => () => decide(hand, { kind: "credit", at: play.at, player });
  const choice = ({ player }) =>
    button(player, give(player), "once", {
      "aria-pressed": String(play.scores_for.includes(player)),
    });
  const words = `Scores for ${listed(play.scores_for) || "nobody"}.`;
  const hidden = play.inferred ? " It was never seen: the next card shows that it was played." : "";
  return [words + hidden, [hand.scores.map(choice), button("Nobody", give(null), "once")]];
}
