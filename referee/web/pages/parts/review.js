// What only a camera can tell of a hand. Each line opens the replay at its moment.

import { h, hint, row, svg } from "../lib/dom.js";
import { spotOf } from "../lib/shapes.js";
import { cardChip, clock } from "../lib/words.js";
import { caption, CHART_WIDTH, chartFrame, level } from "./axes.js";
import { timedLine } from "./feed.js";
import { keyed } from "./marks.js";

const [HEIGHT, LEFT, TOP, BOTTOM] = [190, 28, 12, 26];
const SHOWS_AFTER_S = 1.5; // the arm that laid or turned the card has gone, and it still lies there

export function reviewOf(review, names, span, table, jump) {
  const { nertz_piles: piles, missed_chances: chances, illegal_builds: builds } = review;
  if (!(piles.length || chances.length || builds.length)) return null;
  const line = (t, spot, card, ...words) =>
    timedLine(t - span[0], card, words, () => jump(t + SHOWS_AFTER_S, spot));
  const missed = ({ t, player, card, seconds }) =>
    line(
      t,
      nertzSpot(table, player),
      card,
      `${player}: your Nertz card could have gone to the center for ${seconds} seconds.`,
    );
  const built = ({ t, player, card, onto, spot }) =>
    line(t, spot, card, `${player}: it doesn't fit on the `, cardChip(onto), " of a work pile.");
  return [
    piles.length > 0 && [
      h("h2", {}, "How the Nertz piles fell"),
      falls(piles, names, span, jump),
      row(piles.map(({ player }) => keyed(names, player))),
    ],
    h("h2", {}, "Missed chances"),
    chances.length ? h("ol.feed", {}, chances.map(missed)) : hint("None was clearly seen."),
    builds.length > 0 && [h("h2", {}, "Illegal builds"), h("ol.feed", {}, builds.map(built))],
  ];
}

function nertzSpot(table, player) {
  const seat = table?.seats.find(({ name }) => name === player);
  return seat && spotOf(seat.nertz, table);
}

function falls(piles, names, [start, stop], jump) {
  const most = Math.max(1, ...piles.map(({ counts }) => counts[0][1]));
  const x = (t) => LEFT + ((CHART_WIDTH - LEFT) * Math.max(0, t - start)) / (stop - start);
  const y = (left) => TOP + ((HEIGHT - TOP - BOTTOM) * (most - left)) / most;
  const steps = ({ player, counts }, index) => {
    const apart = 2.5 * (index - (piles.length - 1) / 2); // or level piles would hide each other
    const points = counts.flatMap(([t, left], step) =>
      [t, counts[step + 1]?.[0] ?? stop].map((time) => [x(time), y(left) + apart]),
    );
    const seat = `seat${names.indexOf(player) + 1}`;
    return svg("g", { class: seat }, svg("polyline", { points: points.join(" ") }));
  };
  const onclick = (event) => {
    const toChart = event.currentTarget.getScreenCTM().inverse();
    const across = new DOMPoint(event.clientX, event.clientY).matrixTransform(toChart).x;
    jump(start + ((stop - start) * (across - LEFT)) / (CHART_WIDTH - LEFT));
  };
  const label = "The cards left in each Nertz pile, through the hand";
  const content = [
    [most, 0].map((left) => level(left, [LEFT, CHART_WIDTH], y(left))),
    caption(clock(0), LEFT, HEIGHT - 3),
    caption(clock(stop - start), CHART_WIDTH, HEIGHT - 3, "end"),
    piles.map(steps),
  ];
  return chartFrame(label, HEIGHT, content, { kind: "falls", onclick });
}
