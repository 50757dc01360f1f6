// The board that the referee pushes, and who is looking at it.

import { get } from "./api.js";
import { fromOwnTable } from "./seat.js";
import { openStream } from "./stream.js";
import { isSameName, namesOf } from "./words.js";

export const state = { me: null, board: null, offline: false, keptOut: false };
export const isHost = () => state.me.role === "host";
export const isKeeper = () => isHost() || state.me.role === "scorekeeper";
export const isOpen = ({ id }) =>
  [state.board.filmedMatch, ...Object.values(state.board.tables)].some((match) => match?.id === id);

/** Whether this phone is that player's, or belongs to one of that team. */
export const isOwn = (side) =>
  Boolean(side && state.me.name) &&
  [side, ...side.split(" & ")].some((name) => isSameName(name, state.me.name));
export const ownSide = (match) => namesOf(match).find(isOwn);

let changed, pushed;

export function follow(listener) {
  changed = listener;
  // Only the camera's alarm is worth the work of a hidden tab.
  const wanted = () => !(document.hidden && state.board) || (isHost() && state.board.filming);
  openStream({ wanted, admitted, hear, lose });
}

/** For a step that must see its own change before the push arrives. */
export async function refresh() {
  pushed = await get("board");
  lookAgain();
}

/** To the page that shows what a step has just changed. */
export async function turnTo(hash) {
  await refresh();
  location.hash = hash;
}

/** After a change of the address, which may name another table. */
export function lookAgain() {
  state.board = pushed && fromOwnTable(pushed);
  changed();
}

async function admitted() {
  state.me = await get("me");
  if (state.me.role) return true;
  pushed = null;
  Object.assign(state, { board: null, offline: false });
  changed();
  return false;
}

const peopleOn = ({ match, tables }) =>
  JSON.stringify([match, ...Object.values(tables)].map((open) => open?.people));

function hear(kind, text) {
  if (!state.me) return;
  if (kind === "role") state.me.role = text;
  if (kind === "board") {
    const before = pushed;
    pushed = JSON.parse(text);
    // A phone takes its player's new name.
    if (state.me.name && before && peopleOn(before) !== peopleOn(pushed))
      admitted().then(lookAgain, () => {});
  }
  state.keptOut = kind === "shut";
  state.offline = false;
  lookAgain();
}

function lose() {
  state.offline = true;
  changed();
}
