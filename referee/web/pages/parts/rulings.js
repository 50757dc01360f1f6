// A hand's plays, races and fouls, and the buttons with which the table accepts or overrules each.

import { button, number } from "../lib/controls.js";
import { field, h, hint, row, stack } from "../lib/dom.js";
import { isKeeper } from "../lib/state.js";
import { decide } from "./decide.js";

const CHOICES = { race: raceChoices, foul: foulChoices, play: playChoices };
export const TO_RULE = { race: "Who gets the point?", foul: "Was it a foul?", play: "Whose card?" };

/** All that happened, in order. */
export const momentsOf = ({ plays, races, fouls }) =>
  [...plays, ...races, ...fouls].sort((a, b) => a.t - b.t);

export function awaitsRuling(hand, moment) {
  const settledByRule =
    moment.type === "race" && !moment.first && hand.rules.close_race === "both-stay";
  return moment.type !== "play" && !moment.ruling && !moment.conceded && !settledByRule;
}

export function rulingChoices(hand, moment) {
  if (!isKeeper()) return hint("The host or a scorekeeper rules.");
  const choices = row(CHOICES[moment.type](hand, moment));
  return stack(h("h2", {}, TO_RULE[moment.type]), choices);
}

function raceChoices(hand, race) {
  const give = (winner) => () => decide(hand, { kind: "race", at: race.at, winner });
  const choice = (name) =>
    name === race.first
      ? button(`Accept: ${name}`, give(name), "main.once")
      : button(`Give it to ${name}`, give(name), "once");
  return [race.players.map(choice), button("Both score", give(null), "once")];
}

function foulChoices(hand, foul) {
  const cost = number(foul.ruling?.forfeit ?? 0);
  const rule = (upheld) => () =>
    decide(hand, {
      kind: "foul",
      at: foul.at,
      foul: foul.kind,
      upheld,
      forfeit: cost.valueAsNumber || 0,
    });
  return [
    button("Uphold", rule(true), "main.once"),
    button("Dismiss", rule(false), "once"),
    foul.player && field("Points off", cost),
  ];
}

function playChoices(hand, play) {
  const give = (player) => () => decide(hand, { kind: "credit", at: play.at, player });
  const choice = ({ player }) =>
    button(player, give(player), "once", {
      "aria-pressed": String(play.scores_for.includes(player)),
    });
  return [hand.scores.map(choice), button("Nobody", give(null), "once")];
}
