// The camera's picture, with the center piles marked on it.

import { card, element, fill } from "./elements.js";

const FRAME_MS = 50;
const IDLE_MS = 700;

export function showPiles(piles) {
  const marks = piles.map((pile) => {
    const mark = element("span", "mark", `${pile.pile}`, card(pile.card));
    mark.style.left = `${100 * pile.x}%`;
    mark.style.top = `${100 * pile.y}%`;
    return mark;
  });
  fill("piles", marks);
}

async function showFrame(image) {
  const response = await fetch("api/picture");
  if (response.status !== 200) return;
  const previous = image.src;
  image.src = URL.createObjectURL(await response.blob());
  await image.decode().finally(() => URL.revokeObjectURL(previous));
  image.style.setProperty("--shape", image.naturalWidth / image.naturalHeight);
}

// Each frame is asked for once the last is shown, so a slow page skips frames and never lags.
export async function keepPictureFresh(isLive) {
  const image = document.getElementById("picture");
  for (;;) {
    if (!document.hidden) await showFrame(image).catch(() => {}); // the status line reports outages
    await new Promise((resolve) => setTimeout(resolve, isLive() ? FRAME_MS : IDLE_MS));
  }
}
