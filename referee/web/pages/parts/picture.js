// The camera's picture, fetched for as long as it is on the page.

import { pause } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { isHost, state } from "../lib/state.js";

const EVERY_MS = { host: 100, guest: 300, still: 1000 };

export function picture(...overlays) {
  const canvas = h("canvas", { width: 960, height: 540, role: "img", "aria-label": "The table" });
  const frame = h("div.picture", {}, canvas, overlays);

  async function draw() {
    const response = await fetch("/api/picture");
    if (response.status !== 200) return;
    const bitmap = await createImageBitmap(await response.blob());
    Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
    frame.style.setProperty("--shape", bitmap.width / bitmap.height);
    canvas.getContext("2d").drawImage(bitmap, 0, 0);
    bitmap.close();
  }

  setTimeout(async () => {
    while (frame.isConnected) {
      if (!document.hidden) await draw().catch(() => {}); // the banner says when it is offline
      const moving = state.board.camera?.state === "on";
      await pause(EVERY_MS[!moving ? "still" : isHost() ? "host" : "guest"]);
    }
  });
  return frame;
}

export function cameraLine({ label, state, size, rate, progress, watching }) {
  if (state === "waiting") return `${label}: waiting for a picture…`;
  if (state === "lost") return `${label}: no picture`;
  const watched = watching && progress != null && `${Math.round(100 * progress)}% watched`;
  const facts = [size.join(" × "), rate && `${rate} frames a second`, watched];
  return `${label}: ${facts.filter(Boolean).join(", ")}`;
}
