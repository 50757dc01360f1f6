// The score table, and what the referee is unsure of.

import { element, fill } from "./elements.js";

function row(score, call) {
  const name = element("th", "", score.player);
  name.scope = "row";
  if (call?.by === score.player) name.append(" ", element("span", "tag", "called"));
  if (!score.sure) name.append(" ", element("span", "tag unsure", "unsure"));
  const counts = [score.center, score.nertz_left].map((count) => element("td", "", count));
  return element("tr", "", name, ...counts, element("td", "points", score.points));
}

export function showScores(report) {
  const scores = report?.scores ?? [];
  fill("scores", scores.map((score) => row(score, report.call)));
  const remarks = scores.flatMap((score) =>
    [...score.doubts, ...score.notes].map((text) => element("li", "", `${score.player}: ${text}`)),
  );
  fill("remarks", remarks);
}
