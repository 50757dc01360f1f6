// What a new round would take the place of: the matches that are open, and who began them.

import { listed, namesOf } from "../lib/words.js";

export const KEPT = "A match that has a hand is kept, and you can resume it from History.";

export const openMatches = ({ numbers, tables, filmedMatch }) =>
  numbers.length ? Object.values(tables) : [filmedMatch].filter(Boolean);

/** To be kept, and given to `isNewRound` with a later board. */
export const roundOf = ({ tables }) =>
  Object.fromEntries(Object.values(tables).map(({ id, started }) => [id, started]));

/** A deal replaces the match at every table at once, as playing again at one of them does not. */
export function isNewRound({ tables }, round) {
  const goesOn = ({ id, started, games }) =>
    round[id] === started || games.some(({ match }) => match !== id && match in round);
  const matches = Object.values(tables);
  return matches.length > 0 && !matches.some(goesOn);
}

/** In words, or "" if every match is over. */
export function stillPlaying(board) {
  const playing = openMatches(board).filter(({ over, tally }) => !over || tally);
  if (!playing.length) return "";
  const numbers = playing.map((match) => String(match.table_number));
  const who = !board.numbers.length
    ? `The match of ${listed(namesOf(playing[0]))} is not over. Starting puts it aside.`
    : playing.length > 1
      ? `Tables ${listed(numbers)} are still playing. Starting puts their matches aside.`
      : `Table ${numbers[0]} is still playing. Starting puts its match aside.`;
  return `${who} ${KEPT}`;
}
