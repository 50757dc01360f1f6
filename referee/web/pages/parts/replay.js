// A hand's video beside a drawing of the table, on one timeline.

import { button } from "../lib/controls.js";
import { download, h, hint, panel, part, percent, row, svg } from "../lib/dom.js";
import { middleOf } from "../lib/shapes.js";
import { cardChip, cardInk, cardText, clock } from "../lib/words.js";
import { saveClip, speedChoice } from "./clip.js";
import { topsAt } from "./feed.js";
import { momentsOf } from "./rulings.js";

const LEAD_IN_S = 1;
const CLIP_S = 5;

export function replay(hand) {
  const url = `/api/hands/${hand.id}/video`;
  const ontimeupdate = () => showAt(hand.span[0] + video.currentTime);
  const video =
    hand.finished &&
    hand.has_video &&
    h("video", { src: url, controls: true, playsinline: true, preload: "auto", ontimeupdate });
  const oninput = () => seek(slider.valueAsNumber);
  const slider = h("input", {
    type: "range",
    step: 0.02,
    "aria-label": "Time in the hand",
    oninput,
  });
  const [time, drawing, ticks] = [h("output.time"), part("div", drawn), part("div.ticks", ticksOf)];
  const disputes = part("div.row", (moments) =>
    moments.map(({ type, card, t }) =>
      button(
        [`${type === "race" ? "Race" : "Foul"} `, cardChip(card)],
        () => element.jump(t),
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

  const saveHere = () =>
    saveClip(hand, slider.valueAsNumber - CLIP_S, slider.valueAsNumber + CLIP_S);

  const lacking = hand.finished
    ? "This hand's video is not kept."
    : "The whole video is here once the next hand is dealt. Until then, tap any play.";
  const element = panel(
    "Replay",
    h("div.pair", {}, video, drawing),
    !video && hint(lacking),
    h("div", {}, ticks, slider),
    row(
      time,
      video && speedChoice(video, "1"),
      hand.has_video && button("Save ten seconds as a clip", saveHere),
      video && download("Save the video", url, `nertz-hand-${hand.id}.mp4`),
    ),
    disputes,
  );
  element.jump = (t) => seek(t - LEAD_IN_S);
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

function ticksOf([start, stop], moments) {
  const tick = ({ t, type }) =>
    h(`span.${type}`, { style: { left: percent((t - start) / (stop - start)) } });
  return moments.map(tick);
}

function drawn(table, cardLength, tops, scored) {
  if (!table) return null;
  const [width, height] = table.image_size;
  const size = 1.15 * cardLength * width;
  const text = (x, y, scale, kind, content) =>
    svg("text", { x, y, class: kind, "font-size": scale * size }, content);
  const seat = ({ name, area }) => [
    svg("polygon", { class: "area", points: area.join(" ") }),
    text(
      ...middleOf(area),
      0.55,
      "",
      `${name}: ${scored.filter((player) => player === name).length}`,
    ),
  ];
  const pile = ({ card, spot: [x, y] }) =>
    svg(
      "g",
      { transform: `translate(${x * width} ${y * height})` },
      svg("rect", {
        x: -0.42 * size,
        y: -size / 2,
        width: 0.84 * size,
        height: size,
        rx: size / 12,
      }),
      text(0, 0, 0.38, cardInk(card), cardText(card)),
    );
  return svg(
    "svg",
    {
      class: "drawn",
      viewBox: `0 0 ${width} ${height}`,
      role: "img",
      "aria-label": "The piles at this moment",
    },
    svg("polygon", { class: "center", points: table.center.join(" ") }),
    table.seats.map(seat),
    tops.map(pile),
  );
}
