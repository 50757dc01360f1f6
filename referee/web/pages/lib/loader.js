// What a view fetches for itself, kept up to date. A failure leaves the view as it was.

import { h } from "./dom.js";

const RETRY_MS = 2000;

/** Returns the element that says what failed. Its `update` takes each board, and `run` loads again. */
export function loader(load) {
  const notice = h("p.warning", { role: "status" });
  let revision, timer, running, outdated;

  /** It is done once a load has ended that began after the call. */
  function run() {
    outdated = true;
    return (running ??= catchUp());
  }

  async function catchUp() {
    while (outdated) await once();
    running = null;
  }

  async function once() {
    clearTimeout(timer);
    outdated = false;
    try {
      await load();
      notice.textContent = "";
    } catch (error) {
      const gone = error.status >= 400 && error.status < 500;
      notice.textContent = gone ? error.message : `${error.message} Trying again…`;
      if (!gone) timer = setTimeout(() => notice.isConnected && run(), RETRY_MS);
    }
  }

  notice.run = run;
  notice.update = (board) => {
    if (revision !== board.revision) run();
    revision = board.revision;
  };
  return notice;
}
