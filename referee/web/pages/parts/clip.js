// A few seconds of the real frames, close up on a pile, slowed or stepped through.

import { api, pause } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { fill, h, hint, percent, row, save, select } from "../lib/dom.js";
import { loader } from "../lib/loader.js";
import { state } from "../lib/state.js";
import { clock } from "../lib/words.js";

const CARDS_ACROSS = 6;
const SHAPE = 4 / 3;
const SPEEDS = [
  ["1", "Full speed"],
  ["0.25", "¼ speed"],
  ["0.1", "⅒ speed"],
];
const INTO_FRAME_S = 0.005;
const LONGEST_WAIT_MS = 2000;

export function speedChoice(video, speed) {
  const set = (rate) => (video.defaultPlaybackRate = video.playbackRate = Number(rate));
  set(speed);
  return select(SPEEDS, speed, {
    "aria-label": "Speed",
    onchange: ({ target }) => set(target.value),
  });
}

/** Not through `post`, which would forget a player's press that is still unanswered. */
const cutClip = (hand, start, stop) =>
  api("POST", `hands/${hand.id}/clips`, { start: Math.max(0, start), stop });

/** It is cut afresh, since the referee keeps only its last few clips. */
export async function saveClip(hand, start, stop) {
  save((await cutClip(hand, start, stop)).url, `nertz-hand-${hand.id}-clip.mp4`);
}

export function clipPlayer(hand, { start, stop, spot }, speed = "0.25") {
  const loading = loader(async () => {
    const clip = await cutClip(hand, start, stop).finally(() => waiting.remove());
    fill(element, player(hand, clip, { start, stop, spot }, speed));
  });
  const waiting = h("div.closeup", {}, hint("Fetching the frames…"));
  const element = h("div.stack", {}, waiting, loading);
  const unrecorded = hand.finished ? 0 : stop - (state.board.camera?.now ?? stop);
  pause(Math.min(1000 * unrecorded, LONGEST_WAIT_MS)).then(loading.run);
  return element;
}

function player(hand, { url, times }, { start, stop, spot }, speed) {
  const offsets = times.map((t) => t - times[0]);
  const first = Math.max(
    0,
    times.findIndex((t) => t >= start),
  );
  const current = () =>
    Math.max(
      first,
      offsets.findLastIndex((t) => t <= video.currentTime),
    );
  const seek = (index) =>
    (video.currentTime =
      offsets[Math.max(first, Math.min(index, times.length - 1))] + INTO_FRAME_S);
  const hold = (index) => {
    video.pause();
    seek(index);
  };
  const play = () => video.play().catch(() => {}); // it was paused again at once
  const label = h("output.time");
  const slider = h("input", {
    type: "range",
    min: first,
    max: times.length - 1,
    "aria-label": "Frame",
    oninput: () => hold(slider.valueAsNumber),
  });
  const toggle = button("Pause", () => (video.paused ? play() : video.pause()));
  const fromStart = () => {
    seek(first);
    if (video.isConnected) play();
  };
  const video = h("video", {
    src: url,
    playsinline: true,
    style: closeOn(hand, spot),
    onloadedmetadata: fromStart,
    onended: fromStart,
    onplay: () => (toggle.textContent = "Pause"),
    onpause: () => (toggle.textContent = "Play"),
    ontimeupdate: () => {
      slider.value = current();
      label.textContent = `${clock(times[current()] - hand.span[0])}, frame ${current() - first + 1}`;
    },
  });
  video.muted = true;
  const step = (sign, by, name) =>
    button(sign, () => hold(current() + by), "", { "aria-label": name });
  return [
    h("div.closeup", {}, video, spot && h("span.ring"), label),
    slider,
    row(
      step("‹", -1, "One frame back"),
      toggle,
      step("›", 1, "One frame on"),
      speedChoice(video, speed),
      button("Save clip", () => saveClip(hand, start, stop)),
    ),
  ];
}

function closeOn(hand, spot) {
  const [x, y] = spot ?? [0.5, 0.5];
  const [width, height] = hand.table.image_size;
  const whole = Math.min(1, width / height / SHAPE);
  const zoom = spot ? 1 / (CARDS_ACROSS * hand.card_length) : whole;
  return { width: percent(zoom), transform: `translate(${percent(-x)}, ${percent(-y)})` };
}
