// The referee's pushes. A browser has six connections for all its tabs, so they share one.
// The tab that was last looked at holds it, and passes on what it hears.

const SILENT_MS = 6000; // three of the referee's heartbeats
const RETRY_MS = 1000;

const tabs = new BroadcastChannel("board");
let source, timer, claim, listener;

export const holdsStream = () => Boolean(source);

/**
 * `hear` takes a kind and its text, and `lose` is called when the referee is silent.
 * `wanted` says whether this tab has a use for pushes now, and `admitted` whether it may have them.
 */
export function openStream(given) {
  listener = given;
  tabs.onmessage = ({ data }) => fromAnotherTab(data);
  document.onvisibilitychange = () => document.hidden || connect();
  addEventListener("focus", () => source || connect());
  addEventListener("pagehide", handOver);
  connect();
}

async function connect() {
  close();
  expect(SILENT_MS, lose);
  const admitted = await listener.admitted().catch(lose);
  if (admitted === false) clearTimeout(timer);
  if (!admitted) return;
  close();
  claim = Date.now() + Math.random();
  tabs.postMessage({ kind: "claim", claim });
  source = new EventSource("/api/board/events");
  source.onerror = lose;
  source.onmessage = ({ data }) => passOn("board", data);
  for (const kind of ["role", "shut"])
    source.addEventListener(kind, ({ data }) => passOn(kind, data));
}

function passOn(kind, text) {
  tabs.postMessage({ kind, text });
  if (!listener.wanted()) return handOver();
  expect(SILENT_MS, lose);
  listener.hear(kind, text);
}

function fromAnotherTab({ kind, text, claim: theirs }) {
  if (source && !(theirs > claim)) return;
  close();
  if (!listener.wanted()) return clearTimeout(timer);
  if (kind === "free") return connect();
  expect(SILENT_MS, connect);
  if (kind !== "claim") listener.hear(kind, text);
}

function handOver() {
  if (source) tabs.postMessage({ kind: "free" });
  clearTimeout(timer);
  close();
}

function lose() {
  close();
  listener.lose();
  expect(RETRY_MS, connect);
}

function close() {
  source?.close();
  source = null;
}

function expect(ms, otherwise) {
  clearTimeout(timer);
  timer = setTimeout(otherwise, ms);
}
