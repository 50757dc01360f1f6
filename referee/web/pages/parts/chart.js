// Each player's total, hand by hand, on the way to the target.

import { svg } from "../lib/dom.js";
import { own, plain } from "../lib/words.js";
import { caption, CHART_WIDTH, chartFrame, level } from "./axes.js";

const [HEIGHT, RIGHT, TOP, BOTTOM] = [280, 145, 18, 30];
const LINE_HEIGHT = 21;
const LONGEST_LABEL = 13; // with the total;
const TICK_STEPS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000];
const DIGIT_WIDTH = 10;
const SEAT_COLORS = 12;

export function chart(match) {
  const hands = match.hands.filter((hand) => hand.counts && !hand.after_end);
  const series = Object.keys(match.totals).map((name) => ({
    name,
    totals: [0, ...hands.map((hand) => own(hand.earned, name) ?? 0)],
  }));
  const target = match.target;
  const values = [1, target ?? 0, ...series.flatMap((line) => line.totals)];
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const left = DIGIT_WIDTH * (String(target ?? 0).length + 1);
  const x = (index) => left + (index * (CHART_WIDTH - left - RIGHT)) / Math.max(1, hands.length);
  const y = (total) => TOP + ((high - total) * (HEIGHT - TOP - BOTTOM)) / (high - low);

  // From the top down, each label gives way to the one above, and leaves room for those below.
  let above = -Infinity;
  const ranking = series.toSorted((a, b) => b.totals.at(-1) - a.totals.at(-1));
  ranking.forEach((line, index) => {
    const room = HEIGHT - BOTTOM - (series.length - 1 - index) * LINE_HEIGHT;
    above = line.labelAt = Math.min(room, Math.max(y(line.totals.at(-1)), above + LINE_HEIGHT));
  });
  const tickRoom = DIGIT_WIDTH * (String(hands.length).length + 1);
  const step = TICK_STEPS.find((apart) => x(apart) - x(0) >= tickRoom);
  const tick = ({ number }, index) =>
    number % step === 0 && caption(number, x(index + 1), HEIGHT - 6, "middle");
  const line = ({ name, totals, labelAt }, seat) => {
    const letters = [...`${plain(totals.at(-1))} ${name}`];
    const label =
      letters.length > LONGEST_LABEL ? [...letters.slice(0, LONGEST_LABEL - 1), "…"] : letters;
    return svg(
      "g",
      { class: `seat${(seat % SEAT_COLORS) + 1}` },
      svg("polyline", { points: totals.map((total, index) => [x(index), y(total)]).join(" ") }),
      caption(label.join(""), x(hands.length) + 8, labelAt + 5),
    );
  };
  const across = [left, x(hands.length)];
  return chartFrame("Totals after each hand", HEIGHT, [
    level((!target || y(0) - y(target) >= LINE_HEIGHT) && "0", across, y(0)),
    target && level(target, across, y(target), "target"),
    hands.map(tick),
    series.map(line),
  ]);
}
