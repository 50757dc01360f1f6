// The board that the referee pushes, and who is looking at it.

import { get } from "./api.js";
import { fromOwnTable } from "./seat.js";

const SILENT_MS = 6000; // three of the referee's heartbeats
const RETRY_MS = 1000;

export const state = { me: null, board: null, offline: false };
export const isHost = () => state.me.role === "host";
export const isKeeper = () => isHost() || state.me.role === "scorekeeper";
export const isOpen = ({ id }) =>
  [state.board.match, ...Object.values(state.board.tables)].some((match) => match?.id === id);

let stream, timer, changed;

export function follow(listener) {
  changed = listener;
  document.onvisibilitychange = () => document.hidden || connect();
  connect();
}

/** For a step that must see its own change before the push arrives. */
export async function refresh() {
  state.board = fromOwnTable(await get("board"));
  changed();
}

async function connect() {
  stream?.close();
  expect(SILENT_MS, lose);
  try {
    state.me = await get("me");
  } catch {
    return lose();
  }
  if (!state.me.role) {
    clearTimeout(timer);
    Object.assign(state, { board: null, offline: false });
    return changed();
  }
  stream?.close();
  stream = new EventSource("/api/board/events");
  stream.onerror = lose;
  stream.onmessage = (event) => hear(() => (state.board = fromOwnTable(JSON.parse(event.data))));
  stream.addEventListener("role", (event) => hear(() => (state.me.role = event.data)));
}

function hear(takeUp) {
  // A browser has six connections for all its tabs. Only the camera's alarm is worth a hidden one.
  if (document.hidden && state.board && !(isHost() && state.board.filming)) {
    clearTimeout(timer);
    return stream.close();
  }
  expect(SILENT_MS, lose);
  takeUp();
  state.offline = false;
  changed();
}

function lose() {
  stream?.close();
  state.offline = true;
  changed();
  expect(RETRY_MS, connect);
}

function expect(ms, otherwise) {
  clearTimeout(timer);
  timer = setTimeout(otherwise, ms);
}
