// Keeps the page in step with the board that the server pushes.

import { showFeed } from "./feed.js";
import { keepPictureFresh, showPiles } from "./picture.js";
import { showScores } from "./scores.js";

const PHASES = {
  dealt: "Dealt",
  playing: "Playing",
  called: "Called",
  counting: "Counting the backs",
  scored: "Scored",
};
const OFFLINE = "The referee isn't answering. Trying again…";

const status = document.getElementById("status");
const callButton = document.getElementById("call");
let live = false;
let signalled = false;

function describe({ status, problem, report }) {
  if (status === "failed") return `Stopped: ${problem}`;
  if (!report) return "Starting…";
  return PHASES[report.phase] + (status === "ended" ? ". The video has ended." : "");
}

function show(board) {
  live = board.status === "watching";
  status.textContent = describe(board);
  signalled = board.report?.call?.inferred === false;
  callButton.textContent = signalled ? "Undo the call" : "Nertz!";
  callButton.disabled = !live || !["playing", "called"].includes(board.report.phase);
  showScores(board.report);
  showFeed(board.report);
  showPiles(["playing", "called"].includes(board.report?.phase) ? board.piles : []);
}

function showOffline() {
  live = false;
  status.textContent = OFFLINE;
}

const events = new EventSource("api/board/events");
events.onmessage = (message) => show(JSON.parse(message.data));
events.onerror = showOffline;

const send = (method, path) => fetch(path, { method }).catch(showOffline);
callButton.onclick = () => send(signalled ? "DELETE" : "POST", "api/call");
document.getElementById("restart").onclick = () => send("POST", "api/demo/restart");

keepPictureFresh(() => live);
