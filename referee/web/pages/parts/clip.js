// A few seconds of the real frames. They slow down, and stop on the one that decides the matter.

import { api, pause } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { fill, h, hint, row } from "../lib/dom.js";
import { loader } from "../lib/loader.js";
import { clamp } from "../lib/shapes.js";
import { state } from "../lib/state.js";
import { clock } from "../lib/words.js";
import { closeup } from "./closeup.js";

const BEFORE_S = 1.2;
const AFTER_S = 1.2;
const SLOW_WITHIN_S = 0.4; // of the deciding frame
const [APPROACH, SLOW] = [0.6, 0.2]; // speeds
const INTO_FRAME_S = 0.005;
const LONGEST_WAIT_MS = 2000;
const UNATTENDED_SHOWINGS = 3; // on a TV, where nobody can ask for it again
const UNATTENDED_HOLD_MS = 4000;

/** The seconds around a race, a foul or a play. */
export const around = ({ t, at, spot, players, player }) => ({
  start: t - BEFORE_S,
  stop: t + AFTER_S,
  decisive: t,
  at,
  spot,
  players: players ?? (player ? [player] : []),
});

/** With no `decisive` time, the stretch plays through at full speed. `position` is kept told. */
export function clipPlayer(hand, stretch, { position = h("output"), unattended = false } = {}) {
  const { start, stop, at } = stretch;
  const loading = loader(async () => {
    // Not through `post`, which would forget a player's press that is still unanswered.
    const cutting = api("POST", `hands/${hand.id}/clips`, { start: Math.max(0, start), stop, at });
    const clip = await cutting.finally(() => waiting.remove());
    fill(element, player(hand, clip, stretch, position, unattended));
  });
  const waiting = h("div.closeup", {}, hint("Fetching the frames…"));
  const element = h("div.clip", {}, waiting, loading);
  const unrecorded = hand.finished ? 0 : stop - (state.board.filming?.now ?? stop);
  pause(Math.min(1000 * unrecorded, LONGEST_WAIT_MS)).then(loading.run);
  return element;
}

function player(hand, { url, times, arms }, stretch, position, unattended) {
  const last = times.length - 1;
  const frameFrom = (t) => {
    const index = times.findIndex((time) => time >= t - INTO_FRAME_S);
    return index < 0 ? last : index;
  };
  const first = frameFrom(stretch.start);
  const decisive = stretch.decisive === undefined ? null : frameFrom(stretch.decisive);
  const hasShown = (t) => t - times[0] <= video.currentTime;
  const current = () => Math.max(first, times.findLastIndex(hasShown));
  const seek = (index) =>
    (video.currentTime = times[clamp(index, first, last)] - times[0] + INTO_FRAME_S);
  let [stopOn, showings] = [last, 0];

  function hold(index) {
    video.pause();
    seek(index);
  }

  function playFrom(index) {
    stopOn = decisive !== null && index < decisive ? decisive : last;
    seek(index);
    // A phone that is saving power plays nothing by itself, and so shows the still.
    video.play().catch(({ name }) => name === "NotAllowedError" && hold(stopOn));
  }

  function arrive() {
    hold(stopOn);
    if (unattended && ++showings < UNATTENDED_SHOWINGS)
      setTimeout(() => video.isConnected && playFrom(first), UNATTENDED_HOLD_MS);
  }

  function show() {
    const index = current();
    if (!video.paused && !video.seeking && index >= stopOn) return arrive();
    const near = Math.abs(times[index] - stretch.decisive) < SLOW_WITHIN_S;
    const speed = decisive === null ? 1 : near ? SLOW : APPROACH;
    if (video.playbackRate !== speed) video.playbackRate = speed;
    slider.value = index;
    position.textContent = `${clock(times[index] - hand.span[0])}, frame ${index - first + 1}`;
    picture.classList.toggle("decided", index === decisive);
    picture.showAt(times[index]);
  }

  function follow() {
    show();
    if (!video.paused && video.isConnected) requestAnimationFrame(follow);
  }

  const video = h("video", {
    src: url,
    playsinline: true,
    preload: "auto",
    onloadedmetadata: () => video.isConnected && playFrom(first),
    onplay: () => {
      toggle.textContent = "Pause";
      follow();
    },
    onpause: () => (toggle.textContent = "Play on"),
    ontimeupdate: show,
  });
  video.muted = true;
  const named = stretch.players.map(
    (player) => arms.find((arm) => arm.player === player) ?? { player, path: [] },
  );
  const picture = closeup(hand, video, stretch.spot, named);
  const slider = h("input", {
    type: "range",
    min: first,
    max: last,
    "aria-label": "Frame",
    oninput: () => hold(slider.valueAsNumber),
  });
  const playOn = () => playFrom(current() < last ? current() : first);
  const toggle = button("Pause", () => (video.paused ? playOn() : hold(current())), "toggle");
  const step = (sign, by, name) =>
    button(sign, () => hold(current() + by), "figure", { "aria-label": name });
  const controls = row(
    button("Play again", () => playFrom(first)),
    step("‹", -1, "One frame back"),
    step("›", 1, "One frame on"),
    toggle,
    slider,
  );
  return [picture, !unattended && controls];
}
