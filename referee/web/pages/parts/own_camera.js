// The laptop's camera through its browser, for a webcam that the referee can't open itself.
// It lives in the dashboard, since a tab in the background gets no frames.

import { pause, put } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { h, hint, part, select } from "../lib/dom.js";
import { Filming, listCameras } from "../lib/filming.js";
import { isHost, state } from "../lib/state.js";

const CHECK_EVERY_MS = 500;
const RETRY_MS = 2000;
const CHOSEN = "camera";

export const useOwnCamera = () =>
  button("Use the browser's camera", () => put("camera", { kind: "phone", address: "browser" }));

export function ownCamera() {
  const video = h("video", { playsinline: true, "aria-label": "The browser's camera" });
  video.muted = true;
  const filming = new Filming(video);
  const onchange = ({ target }) => {
    localStorage.setItem(CHOSEN, target.value);
    filming.stop();
  };
  const about = part("div", (cameras, used, failure) => [
    cameras.length > 1 && select(cameras, used, { onchange, "aria-label": "Which camera" }),
    failure ? h("p.warning", { role: "alert" }, failure) : hint("Keep this page in front."),
  ]);
  const element = h("aside.own-camera", { hidden: true }, video, about);

  // It never guesses among cameras: the laptop's own would show the room to every guest.
  async function check() {
    let failure;
    const failed = (error) => void (failure = error.message);
    const cameras = (await listCameras().catch(failed)) ?? [];
    const labels = cameras.map(({ label }) => label);
    if (labels.length === 1 && !localStorage.getItem(CHOSEN))
      localStorage.setItem(CHOSEN, labels[0]);
    const chosen = localStorage.getItem(CHOSEN) ?? "";
    const camera = cameras.find(({ label }) => label === chosen);
    if (camera) await filming.keepOn({ deviceId: { exact: camera.deviceId } }).catch(failed);
    else failure ??= chosen ? `${chosen} is not plugged in.` : "Choose the camera over the table.";
    about.show([...new Set([...labels, chosen])], chosen, failure);
    return failure;
  }

  setTimeout(async () => {
    for (;;) {
      element.hidden = !(state.board?.filming?.source === "browser" && isHost());
      if (element.hidden) filming.stop();
      const failure = !element.hidden && (await check());
      await pause(failure ? RETRY_MS : CHECK_EVERY_MS);
    }
  });
  return element;
}
