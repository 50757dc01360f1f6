// A hand's whole video, with its controls below it, and a drawing of the table, on one timeline.

import { button, toggleButton } from "../lib/controls.js";
import { folded, h, hint, panel, part, percent, row, select } from "../lib/dom.js";
import { cardChip, clock } from "../lib/words.js";
import { drawn } from "./drawing.js";
import { topsAt } from "./feed.js";
import { momentsOf } from "./rulings.js";
import { saveButton } from "./saving.js";
import { whyNoVideo } from "./theater.js";

const SPEEDS = [
  ["1", "Full speed"],
  ["0.25", "¼ speed"],
  ["0.1", "⅒ speed"],
];
const RING_CARDS = 2.2;

export function replay(hand) {
  const ontimeupdate = () => showAt(hand.span[0] + video.currentTime);
  const film = hand.finished && hand.has_video && filmOf(hand, ontimeupdate);
  const video = film?.video;
  const slider = h("input", {
    type: "range",
    step: 0.02,
    "aria-label": "Time in the hand",
    oninput: () => seek(slider.valueAsNumber),
  });
  const [time, drawing, ticks] = [h("output.time"), part("div", drawn), part("div.ticks", ticksOf)];
  const disputes = part("div.row", (moments) =>
    moments.map(({ type, card, t, spot }) =>
      button(
        [`${type === "race" ? "Race" : "Foul"} `, cardChip(card)],
        () => element.jump(t, spot, true),
        "small",
      ),
    ),
  );

  function showAt(t) {
    slider.value = t;
    time.textContent = clock(t - hand.span[0]);
    const scored = hand.plays.filter((play) => play.t <= t).flatMap((play) => play.scores_for);
    drawing.show(hand.table, hand.card_length, topsAt(hand, t), scored);
  }

  function seek(t) {
    if (video) video.currentTime = Math.max(0, t - hand.span[0]);
    showAt(t);
  }

  const lacking = hand.has_video
    ? "The whole video is here once the next hand is dealt. Until then, tap any play."
    : whyNoVideo(hand);
  const element = panel(
    null,
    video ? film.picture : [h("h2", {}, "Replay"), drawing, hint(lacking)],
    h("div.row.unbroken", {}, video && film.toggle, h("div.timeline", {}, ticks, slider), time),
    video && row(film.controls),
    disputes,
    hand.has_video &&
      h(
        "div.keeping",
        {},
        saveButton("Save the hand as a video", hand.id, { kind: "hand" }),
        saveButton("Save the best moments", hand.id, { kind: "highlights" }),
      ),
    video && folded("The piles, as the referee saw them", drawing),
  );
  element.classList.add("replay");
  /** It stops there, with a ring round the `spot`. */
  element.jump = (t, spot, intoView) => {
    if (video) film.pointAt(spot);
    seek(t);
    if (intoView) (video ? film.picture : drawing).scrollIntoView({ block: "nearest" });
  };
  element.update = (latest) => {
    const t = slider.max ? slider.valueAsNumber : latest.span[video ? 0 : 1];
    hand = latest;
    [slider.min, slider.max] = hand.span;
    ticks.show(hand.span, momentsOf(hand));
    disputes.show(momentsOf(hand).filter((moment) => moment.type !== "play"));
    showAt(t);
  };
  return element;
}

function filmOf({ id, table, card_length: cardLength }, ontimeupdate) {
  const video = h("video", {
    src: `/api/hands/${id}/video#t=0.001`, // or an iPhone shows no picture until it is played
    playsinline: true,
    preload: "auto",
    ontimeupdate,
    onplay: () => (toggle.textContent = "Pause"),
    onpause: () => (toggle.textContent = "Play"),
    onclick: () => toggle.click(),
  });
  const play = () => video.play().catch(() => {}); // it was paused again at once
  const toggle = button("Play", () => (video.paused ? play() : video.pause()), "main.toggle");
  const ring = h("span.ring", { hidden: true, style: { width: percent(RING_CARDS * cardLength) } });
  const scene = h("div.scene", {}, video, ring);
  const picture = h("div.film", {}, scene);
  if (table) picture.style.setProperty("--shape", table.image_size[0] / table.image_size[1]);
  const onchange = ({ target }) => (video.playbackRate = Number(target.value));
  const controls = [
    select(SPEEDS, "1", { "aria-label": "Speed", onchange }),
    toggleButton("Zoom", () => scene.classList.toggle("zoomed")),
    toggleButton("Mute", () => (video.muted = !video.muted)),
  ];
  const pointAt = (spot) => {
    const [left, top] = (spot ?? [0.5, 0.5]).map(percent);
    video.pause();
    ring.hidden = !spot;
    Object.assign(ring.style, { left, top });
    scene.style.transformOrigin = `${left} ${top}`;
  };
  return { video, picture, toggle, controls, pointAt };
}

function ticksOf([start, stop], moments) {
  const tick = ({ t, type }) =>
    h(`span.${type}`, { style: { left: percent((t - start) / (stop - start)) } });
  return moments.map(tick);
}
