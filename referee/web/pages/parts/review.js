// What only a camera can tell of a hand. Each line opens the replay at its moment.

import { button } from "../lib/controls.js";
import { h, hint, svg } from "../lib/dom.js";
import { spotOf } from "../lib/shapes.js";
import { cardChip, clock } from "../lib/words.js";
import { key } from "./marks.js";

const [WIDTH, HEIGHT, LEFT, TOP, BOTTOM] = [440, 190, 28, 12, 26];
const SHOWS_AFTER_S = 1.5; // the arm that laid or turned the card has gone, and it still lies there

export function reviewOf(review, names, span, table, jump) {
  const { nertz_piles: piles, missed_chances: chances, illegal_builds: builds } = review;
  if (!(piles.length || chances.length || builds.length)) return null;
  const line = (t, spot, card, ...words) => {
    const cells = [h("span.time", {}, clock(t - span[0])), cardChip(card), h("span", {}, words)];
    return h(
      "li",
      {},
      button(cells, () => jump(t + SHOWS_AFTER_S, spot), "line"),
    );
  };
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
      h(
        "div.row",
        {},
        piles.map(({ player }) => h("span", {}, key(names, player), ` ${player}`)),
      ),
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
  const x = (t) => LEFT + ((WIDTH - LEFT) * Math.max(0, t - start)) / (stop - start);
  const y = (left) => TOP + ((HEIGHT - TOP - BOTTOM) * (most - left)) / most;
  const steps = ({ player, counts }, index) => {
    const apart = 2.5 * (index - (piles.length - 1) / 2); // or level piles would hide each other
    const points = counts.flatMap(([t, left], step) =>
      [t, counts[step + 1]?.[0] ?? stop].map((time) => [x(time), y(left) + apart]),
    );
    const seat = `seat${names.indexOf(player) + 1}`;
    return svg("g", { class: seat }, svg("polyline", { points: points.join(" ") }));
  };
  const level = (left) => [
    svg("line", { x1: LEFT, x2: WIDTH, y1: y(left), y2: y(left) }),
    svg("text", { x: LEFT - 6, y: y(left) + 5, "text-anchor": "end" }, left),
  ];
  const onclick = (event) => {
    const toChart = event.currentTarget.getScreenCTM().inverse();
    const across = new DOMPoint(event.clientX, event.clientY).matrixTransform(toChart).x;
    jump(start + ((stop - start) * (across - LEFT)) / (WIDTH - LEFT));
  };
  const label = "The cards left in each Nertz pile, through the hand";
  return h(
    "div.chart.falls",
    {},
    svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label, onclick },
      [level(most), level(0)],
      svg("text", { x: LEFT, y: HEIGHT - 3 }, clock(0)),
      svg("text", { x: WIDTH, y: HEIGHT - 3, "text-anchor": "end" }, clock(stop - start)),
      piles.map(steps),
    ),
  );
}
