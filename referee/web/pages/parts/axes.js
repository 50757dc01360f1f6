// What the charts share: their frame, and the lines and labels of their axes.

import { h, svg } from "../lib/dom.js";

export const CHART_WIDTH = 440;

export function chartFrame(label, height, content, { kind = "", onclick } = {}) {
  const about = { viewBox: `0 0 ${CHART_WIDTH} ${height}`, role: "img", "aria-label": label };
  return h(`div.chart.${kind}`, {}, svg("svg", { ...about, onclick }, content));
}

export const caption = (text, x, y, anchor) => svg("text", { x, y, "text-anchor": anchor }, text);

/** A level across the chart, with its `text` before it. */
export const level = (text, [x1, x2], y, kind) => [
  svg("line", { class: kind, x1, x2, y1: y, y2: y }),
  caption(text, x1 - 6, y + 5, "end"),
];
