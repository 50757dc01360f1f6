// The laptop's camera through its browser, for a webcam that the referee can't open itself.
// It lives in the dashboard, since a tab in the background gets no frames.

import { pause, put } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { h, hint, part, select } from "../lib/dom.js";
import { Filming } from "../lib/filming.js";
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

  async function check() {
    const devices = await navigator.mediaDevices.enumerateDevices();
    const cameras = devices.filter(({ kind, label }) => kind === "videoinput" && label);
    // Once one is chosen no other will do: the laptop's own would show the room to every guest.
    const chosen = localStorage.getItem(CHOSEN);
    const known = cameras.find(({ label }) => label === chosen);
    let failure = chosen && cameras.length && !known && `${chosen} is not plugged in.`;
    if (failure) filming.stop();
    else {
      const which = known && { deviceId: { exact: known.deviceId } };
      const track = video.srcObject?.getVideoTracks()[0];
      if (known && track && track.getSettings().deviceId !== known.deviceId) filming.stop();
      await filming.keepOn(which).catch((error) => (failure = error.message));
    }
    const used = chosen ?? video.srcObject?.getVideoTracks()[0].label;
    const labels = new Set([...cameras.map(({ label }) => label), used].filter(Boolean));
    about.show(
      [...labels].map((label) => [label, label]),
      used,
      failure,
    );
    return failure;
  }

  setTimeout(async () => {
    for (;;) {
      element.hidden = !(state.board?.camera?.source === "browser" && isHost());
      if (element.hidden) filming.stop();
      const failure = !element.hidden && (await check());
      await pause(failure ? RETRY_MS : CHECK_EVERY_MS);
    }
  });
  return element;
}
