// The points on a paper sheet. A column has one for each line, or null where none is written.

import { entrantOf, nameOf } from "../lib/words.js";

export const isBlank = (column) => column.every((points) => points == null);

export function totalsOf(hands, lines) {
  return Array.from({ length: lines }, (_, line) => {
    const written = hands.map((hand) => hand[line]).filter((points) => points != null);
    return written.length ? written.reduce((sum, points) => sum + points) : null;
  });
}

/** The hands as they were typed, and one more if that is what makes them add up to the `totals`. */
export function handsMaking(totals, hands) {
  const sums = totalsOf(hands, totals.length);
  const rest = sums.map((sum, line) =>
    totals[line] == null || totals[line] === sum ? null : totals[line] - sum,
  );
  if (isBlank(rest)) return hands;
  const last = hands.findLast((hand) => !isBlank(hand)) ?? [];
  // For someone who played the last hand, a blank would mean that they had left.
  const extra = rest.map((points, line) => points ?? (last[line] == null ? null : 0));
  return [...hands.slice(0, hands.indexOf(last) + 1), extra];
}

/** The roster and the hands, without the lines and columns that are left empty. */
export function resultOf(names, columns) {
  const isUsed = (seat) => names[seat].trim() || columns.some((column) => column[seat] != null);
  const seats = [...names.keys()].filter(isUsed);
  if (seats.some((seat) => !names[seat].trim())) throw new Error("Give each player a name.");
  if (seats.length < 2) throw new Error("A match needs at least two players or teams.");
  if (columns.every(isBlank)) throw new Error("Type each player's points.");
  const entrant = (seat) => entrantOf(names[seat]);
  const pointsIn = (column) => {
    const pairs = seats.map((seat) => [nameOf(entrant(seat)), column[seat]]);
    return Object.fromEntries(pairs.filter(([, points]) => points != null));
  };
  const played = columns.filter((column) => !isBlank(column));
  return { roster: seats.map(entrant), hands: played.map(pointsIn) };
}
