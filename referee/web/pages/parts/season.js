// The group and the days that the ladder and a player's page are about. The device remembers them.

import { field, h, row, select } from "../lib/dom.js";
import { drawer } from "../lib/drawers.js";
import { plain } from "../lib/words.js";

const stored = drawer("season", localStorage);
const chosen = () => stored.read() ?? {};

export const seasonQuery = () =>
  new URLSearchParams(Object.entries(chosen()).filter(([, value]) => value));

export function seasonFields(groups, changed) {
  const season = chosen();
  const keeping = (what) => ({
    onchange: ({ target }) => {
      stored.keep({ ...chosen(), [what]: target.value });
      changed();
    },
  });
  const names = [...new Set([...groups, season.group].filter(Boolean))];
  const options = [["", "All"], ...names];
  const date = (what) => h("input", { type: "date", value: season[what], ...keeping(what) });
  return row(
    names.length > 0 && field("Group", select(options, season.group ?? "", keeping("group"))),
    field("From", date("from")),
    field("To", date("to")),
  );
}

export const NO_RESULTS = "No finished match is in this group and these days.";

/** Of one person's season, by their headings. */
export const figuresOf = (rung) => ({
  Rating: h("strong", {}, rung.rating),
  Matches: rung.matches,
  Wins: rung.wins,
  "Average place": rung.average_place.toFixed(1),
  "Points a hand": plain(rung.points_a_hand?.toFixed(1) ?? "–"),
  Calls: rung.calls,
});
