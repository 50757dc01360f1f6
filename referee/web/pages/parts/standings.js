// A match's standings: its totals, or its wins where each hand is a game.

import { grid, h } from "../lib/dom.js";
import { plain, ranked, tag } from "../lib/words.js";

export function standingsGrid(match) {
  const line = ([name, total]) => [
    [
      name,
      !match.tally && match.winners.includes(name) && tag("winner"),
      match.left.includes(name) && tag("left", "quiet"),
    ],
    h("span.points", {}, plain(total)),
  ];
  const lines = ranked(match.tally ?? match.totals).map(line);
  return grid(["Player", match.tally ? "Wins" : "Total"], lines, "scores.named");
}
