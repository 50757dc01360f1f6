// All the open tables of a club night. Each device chooses the one that it keeps to.

import { post } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { h, hint, link, part, row } from "../lib/dom.js";
import { sitAt } from "../lib/seat.js";
import { isHost, isKeeper, refresh } from "../lib/state.js";
import { deals, progress, tag, victory } from "../lib/words.js";
import { endTheNight, shareButton } from "../parts/farewell.js";
import { standingsGrid } from "../parts/standings.js";

export function tablesView() {
  const tiles = part("div.tiles", (tables, own, filmed) =>
    Object.entries(tables).map(([number, match]) => tile(number, match, own, filmed)),
  );
  const actions = row(
    isKeeper() && link("Deal the next round", "#/club"),
    isHost() ? endTheNight() : shareButton(),
  );
  const view = h("div.stack", {}, tiles, actions);
  view.update = ({ tables, table, filmed, filming }) =>
    tiles.show(tables, table, filming && filmed);
  return view;
}

export function bringCamera(number, match) {
  const bring = async () => {
    await post(`matches/${match.id}/resume`);
    sitAt(number);
    await refresh();
  };
  return button("The camera is here now", bring, "once");
}

function tile(number, match, own, filmed) {
  const sit = async () => {
    sitAt(number);
    await refresh();
    location.hash = "#/score";
  };
  return h(
    "section",
    {},
    h(
      "h2",
      {},
      `Table ${number}`,
      number === own && tag("yours"),
      number === filmed && tag("camera", "quiet"),
    ),
    match.over && !match.tally
      ? h("p.status", {}, victory(match))
      : hint(progress(match)),
    standingsGrid(match),
    hint(deals(match)),
    row(
      button(isKeeper() ? "Keep this score" : "Follow this table", sit, "", {
        "aria-label": `Go to table ${number}`,
      }),
      filmed && number !== filmed && isKeeper() && bringCamera(number, match),
    ),
  );
}
