// Each player's total, hand by hand, on the way to the target.

import { h, svg } from "../lib/dom.js";
import { own, plain } from "../lib/words.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [440, 280, 42, 135, 18, 30];
const LINE_HEIGHT = 18;
const LONGEST_LABEL = 10;
const MOST_TICKS = 12;

export function chart(match) {
  const hands = match.hands.filter((hand) => hand.counts);
  const series = Object.keys(match.totals).map((name) => ({
    name,
    totals: [0, ...hands.map((hand) => own(hand.totals, name) ?? 0)],
  }));
  const target = match.rules.target;
  const values = [1, target ?? 0, ...series.flatMap((line) => line.totals)];
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const x = (index) => LEFT + (index * (WIDTH - LEFT - RIGHT)) / Math.max(1, hands.length);
  const y = (total) => TOP + ((high - total) * (HEIGHT - TOP - BOTTOM)) / (high - low);

  const heights = series.map((line, seat) => ({ seat, at: y(line.totals.at(-1)) }));
  heights
    .sort((a, b) => a.at - b.at)
    .forEach((label, index) => {
      const room = HEIGHT - BOTTOM - (heights.length - 1 - index) * LINE_HEIGHT;
      label.at = Math.min(
        room,
        Math.max(label.at, (heights[index - 1]?.at ?? -Infinity) + LINE_HEIGHT),
      );
    });
  const level = (total, kind) => [
    svg("line", { class: kind, x1: LEFT, x2: x(hands.length), y1: y(total), y2: y(total) }),
    svg(
      "text",
      { class: "axis", x: LEFT - 6, y: y(total) + 5, "text-anchor": "end" },
      plain(total),
    ),
  ];
  const tick = (_, index) =>
    (index + 1) % Math.ceil(hands.length / MOST_TICKS) === 0 &&
    svg(
      "text",
      { class: "axis", x: x(index + 1), y: HEIGHT - 6, "text-anchor": "middle" },
      index + 1,
    );
  const line = ({ name, totals }, seat) => {
    const letters = [...name];
    const short =
      letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL - 1).join("")}…` : name;
    const at = heights.find((label) => label.seat === seat).at;
    return svg(
      "g",
      { class: `seat${(seat % 8) + 1}` },
      svg("polyline", { points: totals.map((total, index) => [x(index), y(total)]).join(" ") }),
      svg("text", { x: x(hands.length) + 8, y: at + 5 }, `${plain(totals.at(-1))} ${short}`),
    );
  };
  const about = {
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    role: "img",
    "aria-label": "Totals after each hand",
  };
  const lines = [
    level(0, "zero"),
    target && level(target, "target"),
    hands.map(tick),
    series.map(line),
  ];
  return h("div.chart", {}, svg("svg", about, lines));
}
