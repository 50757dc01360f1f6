// Plays, races, fouls and the call, newest first.

import { card, element, fill } from "./elements.js";

const FOULS = {
  "wrong-card": "a card that doesn't fit",
  "no-ace": "a pile without an ace",
  "after-call": "a card after the call",
  "false-call": "a call with Nertz cards left",
  "taken-back": "a card taken off the center",
  "both-hands": "both hands at once",
};

const who = (name) => name ?? "Someone";

function verdict(race) {
  const between = race.players.join(" and ");
  if (!race.first) return `Race between ${between}: too close to call`;
  return `Race between ${between}: ${race.first} first by ${race.margin_ms} ms`;
}

function items({ plays, disputes, fouls, call }) {
  const played = (play) => `${who(play.player)}, pile ${play.pile}${play.inferred ? " (unseen)" : ""}`;
  const fouled = (foul) => `Foul by ${who(foul.player)}: ${FOULS[foul.kind] ?? foul.kind}`;
  return [
    ...plays.map((play) => ({ ...play, kind: "play", text: played(play) })),
    ...disputes.map((race) => ({ ...race, kind: "race", text: verdict(race) })),
    ...fouls.map((foul) => ({ ...foul, kind: "foul", text: fouled(foul) })),
    ...(call ? [{ ...call, kind: "call", text: `${who(call.by)} calls Nertz` }] : []),
  ];
}

function line(item) {
  const time = element("span", "time", `${item.t.toFixed(1)} s`);
  const face = item.card ? card(item.card) : element("span", "");
  return element("li", item.kind, time, face, element("span", "", item.text));
}

export function showFeed(report) {
  const oldestFirst = report ? items(report).sort((a, b) => a.t - b.t) : [];
  const empty = element("li", "empty", "Waiting for the first ace");
  fill("feed", oldestFirst.length ? oldestFirst.reverse().map(line) : [empty]);
}
