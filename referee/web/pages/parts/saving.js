// Having the referee make a video, and handing it to the share sheet or to the downloads.

import { api, get, pause } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { download, fill, h, row, save, warning } from "../lib/dom.js";
import { sentence } from "../lib/words.js";

const POLL_MS = 400;
const LARGEST_SHARED_BYTES = 200e6; // a phone must hold it all in memory
const TYPE = "video/mp4";

/** `wanted` says which video of the hand with this `id`. */
export function saveButton(label, id, wanted) {
  const status = h("div.stack", { role: "status" });
  const tell = (news) => fill(status, news).scrollIntoView({ block: "nearest" });
  const run = async () => {
    const bar = h("progress", { value: 0 });
    tell(h("label.field", {}, h("span", {}, "Making the video…"), bar));
    try {
      const film = await made(id, wanted, bar);
      const file = await shareable(film);
      if (!(file && element.isConnected)) save(film.url, film.name);
      tell(file ? offer(film, file) : h("p.faint", {}, `Saved as ${film.name}.`));
      if (file && element.isConnected) share(file).catch(() => {}); // Safari wants a fresh tap
    } catch (error) {
      tell(warning(error.message));
    }
  };
  const element = h("div.saving", {}, button(label, run), status);
  return element;
}

export const saveClip = (hand, { at }) => saveButton("Save clip", hand.id, { kind: "moment", at });

async function made(id, wanted, bar) {
  let film = await api("POST", `hands/${id}/films`, wanted);
  while (!(film.url || film.problem)) {
    bar.value = film.progress;
    await pause(POLL_MS);
    film = await get(`films/${film.id}`);
  }
  if (film.problem) throw new Error(sentence(film.problem));
  return film;
}

/** Nothing, if this device has no share sheet that takes it. */
async function shareable({ url, name }) {
  if (!navigator.canShare?.({ files: [new File([""], name, { type: TYPE })] })) return null;
  const response = await fetch(url);
  if (response.ok && response.headers.get("Content-Length") <= LARGEST_SHARED_BYTES)
    return new File([await response.blob()], name, { type: TYPE });
  await response.body.cancel();
  return null;
}

/** To close the sheet is no failure. */
const share = (file) =>
  navigator.share({ files: [file] }).catch((error) => {
    if (error.name !== "AbortError") throw error;
  });

const offer = ({ url, name }, file) =>
  row(
    button("Send it", () => share(file).catch(() => save(url, name)), "main"),
    download("Download it", url, name),
  );
