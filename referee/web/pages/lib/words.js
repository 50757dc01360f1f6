// Cards, times and verdicts as people say them.

import { h } from "./dom.js";

const SUITS = { C: ["♣", "clubs"], D: ["♦", "diamonds"], H: ["♥", "hearts"], S: ["♠", "spades"] };
const RANKS = { A: "ace", J: "jack", Q: "queen", K: "king" };
const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
const OPENS_WITH_FILE_OR_ADDRESS = /^(\S*[./]\w|[^:]*\.[a-z]\w{1,3}: )/i;
const AS_TEXT = "\uFE0E"; // or phones draw the suit as an emoji

const FOULS = {
  "wrong-card": "a card that doesn't fit",
  "no-ace": "a pile started without an ace",
  "after-call": "a card after the call",
  "false-call": "a call with Nertz cards left",
  "taken-back": "a card taken off the center",
  "both-hands": "both hands at once",
};

export const cardText = (card) => card.slice(0, -1) + SUITS[card.at(-1)][0] + AS_TEXT;
export const cardInk = (card) => ("DH".includes(card.at(-1)) ? "red" : "black");
export const cardName = (card) =>
  `${RANKS[card[0]] ?? card.slice(0, -1)} of ${SUITS[card.at(-1)][1]}`;
export const cardChip = (card) =>
  card &&
  h(`span.card.${cardInk(card)}`, { role: "img", "aria-label": cardName(card) }, cardText(card));

export function clock(t) {
  const tenths = Math.round(Math.max(t, 0) * 10);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}

export const day = (unix) =>
  new Date(1000 * unix).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
export const date = (unix) => new Date(1000 * unix).toLocaleDateString([], { dateStyle: "medium" });
export const nth = (place) =>
  place + ({ one: "st", two: "nd", few: "rd" }[ORDINALS.select(place)] ?? "th");
export const playerLink = ({ id, name }) => h("a.player", { href: `#/player/${id}` }, name);
export const signed = (points) => (points > 0 ? `+${points}` : plain(points));
export const plain = (points) => String(points).replace("-", "−");
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const room = (gb) => (gb < 1 ? `${Math.ceil(1000 * gb)} MB` : `${gb.toFixed(2)} GB`);
export const listed = (names) => new Intl.ListFormat("en").format(names);
const capitalized = (text) =>
  OPENS_WITH_FILE_OR_ADDRESS.test(text) ? text : text[0].toUpperCase() + text.slice(1);
export const sentence = (text) => capitalized(text).replace(/(?<![.?])$/, ".");
export const nameOf = ({ player, partner }) => (partner ? `${player} & ${partner}` : player);
export function entrantOf(side) {
  const [player, ...rest] = side.split(" & ").map((name) => name.trim());
  return { player, partner: rest.join(" & ") || null };
}
export const namesOf = ({ roster }) => roster.map(nameOf);
export const playersOf = ({ scores }) => scores.map(({ player }) => player);
export const isOfRoster = (hand, match) =>
  hand.seats.toSorted().join() === namesOf(match).toSorted().join();
const nameKey = (name) =>
  name
    .normalize("NFKC")
    .replace(/[\u00ad\u200b-\u200f\u2060\ufeff]|\ufe0e|\ufe0f/g, "")
    .trim()
    .replace(/\s+/g, " ")
    .replace(/[‘’ʼ]/g, "'")
    .toLowerCase();
export const isSameName = (one, other) => nameKey(one) === nameKey(other);
/** The name that someone has among the people of `now`, if it has changed since `before`. */
export function nameNow(name, before, now) {
  const was = before.find((person) => isSameName(person.name, name));
  const renamed = now.find(({ id }) => id === was?.id)?.name;
  return renamed && renamed !== was.name ? renamed : name;
}
export const victory = ({ winners, pending }) =>
  pending.length
    ? `${listed(pending)} may have won. A score must be checked first.`
    : `${listed(winners)} ${winners.length > 1 ? "win" : "wins"}!`;
export const handName = ({ number, void: left }) =>
  number ? `Hand ${number}` : left ? "Void hand" : "Unfinished hand";
export const tie = ({ level, target }) =>
  `${listed(level)} are level${target ? " at the target" : ""}, so another hand is played.`;
export const ranked = (totals) => Object.entries(totals).sort((a, b) => b[1] - a[1]);
export const tag = (text, kind = "") => [" ", h(`span.tag.${kind}`, {}, text)];

/** Of an object keyed by names, one of which might be "constructor". */
export const own = (byName, name) => (Object.hasOwn(byName, name) ? byName[name] : undefined);

/** The handicaps of the next deal, such as "Mia deals 7." */
export function deals({ roster, rules, over, tally }) {
  const sizes = Object.entries(over && !tally ? {} : rules.handicaps);
  const seated = sizes.filter(([name]) => roster.some((e) => isSameName(nameOf(e), name)));
  return seated.map(([name, size]) => `${name} deals ${size}.`).join(" ");
}

export function progress({ over, target, hand_limit: limit, played, tally, games, ...match }) {
  if (tally) {
    const last = games.findLast((game) => game.winners.length);
    return `Each hand is a game, after ${counted(last?.number ?? 0, "game")}`;
  }
  if (match.paper) return "From paper";
  const after = `after ${counted(played, "hand")}`;
  if (match.finished_early) return `Finished ${after}`;
  const goal = limit ? counted(limit, "hand") : target ? `to ${target}` : "one hand";
  if (limit && over) return `Played ${counted(played, "hand")}`;
  return `${over ? "Played" : "Playing"} ${goal}, ${after}`;
}

export function goalOf({ target, hand_limit: limit }) {
  if (target) return `, playing to ${target}`;
  return limit ? `, playing ${counted(limit, "hand")}` : "";
}

export const charge = ({ player, kind }) => `Foul${player ? ` by ${player}` : ""}: ${FOULS[kind]}`;

/** The verdict on a race, a foul or a play, in the fewest words. */
export function headline(moment) {
  if (moment.type === "foul")
    return moment.player ? `${moment.player}: ${FOULS[moment.kind]}` : charge(moment);
  if (moment.type === "play") return `${moment.player ?? "Someone"} played it`;
  return moment.first ? `${moment.first} was first` : "Too close to call";
}

/** The two lines over a replay. As in a saved clip, the table's ruling on a race comes first. */
export function billed(moment, explain) {
  const { type, ruling } = moment;
  if (type !== "race" || !ruling) return [headline(moment), explain(moment) + ruled(moment)];
  const top = ruling.winner ? `${ruling.winner} was first` : "Both cards score";
  return [top, `${ruled(moment)} The referee said: ${headline(moment)}.`];
}

/** What there is to add to the headline. */
export function subline(moment) {
  if (moment.type === "foul") return "";
  if (moment.type === "play")
    return moment.inferred ? "It was never seen: the next card shows that it was played." : "";
  const others = listed(moment.players.filter((name) => name !== moment.first));
  if (!moment.first) return `Between ${others}.`;
  return `Ahead of ${others}.${moment.wrong_card_stayed ? " But the wrong card stayed." : ""}`;
}

/** The same in answer to "Who was first?", where a play is known to have been no race. */
export const answerLine = (moment) => subline(moment) || "No race was seen.";

export function ruled({ type, ruling, player, scores_for: owners }) {
  if (type === "play")
    return owners.length === 1 && owners[0] === player
      ? ""
      : ` It scores for ${listed(owners) || "nobody"}.`;
  if (!ruling) return "";
  if (type === "foul") return ruling.upheld ? " Upheld." : " Dismissed.";
  return ` The table gave it to ${ruling.winner ?? "both"}.`;
}

/** A race's figures, for those who open the details. */
export function timing({ type, margin_ms: margin, uncertainty_ms: doubt }) {
  if (type !== "race") return "";
  if (margin == null) return "The gap between the cards could not be timed.";
  return `The cards came ${margin} ms apart${doubt ? `, give or take ${doubt} ms` : ""}.`;
}

/** Of a count as it is typed: a net score, or the cards. */
export function pointsOf({ player, points, center, nertz_left: left, kings }, rules, caller) {
  const bonus = player === caller && left === 0 ? rules.bonus : 0;
  return points ?? center - rules.penalty * left + rules.king_bonus * kings + bonus;
}
