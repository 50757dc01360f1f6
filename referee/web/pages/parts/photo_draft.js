// The hand whose photos are in. The referee keeps it, so every page and phone shows the same one.

import { api } from "../lib/api.js";
import { loader } from "../lib/loader.js";
import { addedHere } from "./typed_drafts.js";

const ASK_AGAIN_MS = 700;

/** `show` gets the referee's word on it, whenever that may have changed. */
export function photoDraft(match, show) {
  let now = { draft: null, under_way: 0, refusal: null };
  let turn = Promise.resolve();
  let sending = 0;
  let timer;

  function hear(answer = now) {
    now = answer;
    clearTimeout(timer);
    if (now.under_way) timer = setTimeout(() => notice.isConnected && notice.run(), ASK_AGAIN_MS);
    show({ ...now, under_way: Math.max(now.under_way, sending) });
  }

  /** One request at a time, so that no answer overtakes a later one. */
  function inTurn(request) {
    const done = turn.then(request);
    turn = done.catch(() => {});
    return done;
  }

  const notice = loader(() => inTurn(() => api("GET", `photos?match=${match}`).then(hear)));

  function change(method, path, body) {
    const url = `drafts/${now.draft.id}${path}?match=${match}`;
    return inTurn(() => api(method, url, body).then(hear));
  }

  async function spend(path) {
    const { id } = now.draft;
    const checked = () => ({ draft: id, edition: now.draft?.edition ?? 0 });
    const made = await inTurn(() => api("POST", path, checked()));
    if (made) addedHere.keep(made.id);
    hear({ ...now, draft: null, refusal: null });
  }

  return {
    notice,
    change: (body) => change("PATCH", "", body),
    changeRow: (photo, row, body) => change("PATCH", `/photos/${photo.id}/rows/${row}`, body),
    discard: (photo) => change("DELETE", `/photos/${photo.id}`),

    async send(file, nertz, instead) {
      const replacing = instead ? `&instead=${instead.id}` : "";
      sending += 1;
      hear({ ...now, refusal: null });
      try {
        await api("POST", `photos?match=${match}&nertz=${nertz}${replacing}`, file);
      } finally {
        sending -= 1;
        await notice.run();
        hear();
      }
    },

    add: () => spend(`hands/counted?match=${match}`),
    check: (hand, asCounted) => spend(`hands/${hand}/checked?as_counted=${asCounted}`),
  };
}
