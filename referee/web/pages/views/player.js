// One player's season: form, best hand, head-to-head, and what the camera measured.

import { get } from "../lib/api.js";
import { grid, h, hint, link, panel, part, stack } from "../lib/dom.js";
import { loader } from "../lib/loader.js";
import { clock, date, nth, plain, playerLink, signed } from "../lib/words.js";
import { figuresOf, NO_RESULTS, seasonFields, seasonQuery } from "../parts/season.js";

export function playerView(id) {
  const heading = h("h1");
  const season = part("div", (groups) => seasonFields(groups, loading.run));
  const record = part("div.columns.even", recordOf);
  const loading = loader(async () => {
    const [career, groups] = await Promise.all([
      get(`people/${id}?${seasonQuery()}`),
      get("groups"),
    ]);
    heading.textContent = career.name;
    season.show(groups);
    record.show(career);
  });
  const top = h("div.row.spread", {}, heading, season);
  return Object.assign(stack(top, loading, record), { update: loading.update });
}

const figures = (pairs) =>
  h(
    "dl.figures",
    {},
    pairs.map(([what, value]) => h("div", {}, h("dt", {}, what), h("dd", {}, value ?? "–"))),
  );

function recordOf({ rung, form, best_hand: best, head_to_head: opponents, on_camera: seen }) {
  if (!rung) return panel(null, hint(NO_RESULTS));
  const placing = ({ match, started, place, of, total }) => [
    link(date(started), `#/score/${match}`, "small"),
    `${nth(place)} of ${of}`,
    plain(total),
  ];
  const season = panel(
    "The season",
    figures(Object.entries(figuresOf(rung))),
    best &&
      h(
        "div.row.spread",
        {},
        `Best hand: ${signed(best.points)}, on ${date(best.started)}`,
        link("Open", best.hand ? `#/hand/${best.hand}` : `#/score/${best.match}`, "small"),
      ),
  );
  const camera =
    seen &&
    panel(
      "From the camera",
      figures([
        ["Races won", `${seen.races_won} of ${seen.races}`],
        ["Plays a minute", seen.plays_a_minute.toFixed(1)],
        ["Fastest Nertz", seen.fastest_nertz_s && clock(seen.fastest_nertz_s)],
      ]),
    );
  const meetings = opponents.map((other) => [
    playerLink(other),
    other.matches,
    other.ahead,
    other.behind,
  ]);
  return [
    stack(season, camera, panel("Form", grid(["Match", "Place", "Total"], form.map(placing)))),
    meetings.length > 0 &&
      panel("Head to head", grid(["Against", "Matches", "Ahead", "Behind"], meetings, "named")),
  ];
}
