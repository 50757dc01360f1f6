// All the open tables of a club night, from which each page chooses the one that it keeps to.

import { post, remove } from "../lib/api.js";
import { askFirst, button, confirmed, menu } from "../lib/controls.js";
import { h, hint, link, panel, part, row, stack } from "../lib/dom.js";
import { goTo } from "../lib/seat.js";
import { isHost, isKeeper, refresh, state } from "../lib/state.js";
import { deals, progress, tag, victory } from "../lib/words.js";
import { isPlaying } from "../parts/call.js";
import { KEPT } from "../parts/displaced.js";
import { closeTables, endTheNight, shareButton } from "../parts/farewell.js";
import { standingsGrid } from "../parts/standings.js";

export function tablesView() {
  const tiles = part("div.tiles", (numbers, tables, ...rest) =>
    numbers.map((number) => tile(number, tables[number], ...rest)),
  );
  const actions = row(
    isKeeper() && link("Deal the next round", "#/club"),
    isHost() ? endTheNight() : shareButton(),
    isKeeper() && confirmed("Close the tables", `The club night ends. ${KEPT}`, closeTables),
  );
  const view = stack(tiles, actions);
  view.update = ({ numbers, tables, table, camera_table: filmed, filming }) =>
    tiles.show(numbers, tables, table, filmed, Boolean(filming));
  return view;
}

/** What a page shows once its table is gone. It never moves to another by itself. */
export function closedView() {
  const view = part("div.narrow", (table, others) =>
    panel(
      null,
      h("h1", {}, `Table ${table} is closed`),
      h("p", { role: "status" }, others ? KEPT : `The club night is over. ${KEPT}`),
      row(
        others
          ? link("Choose a table", "#/tables", "main")
          : button("Go to the first page", () => goTo(null), "main"),
        link("History", "#/history"),
      ),
    ),
  );
  view.update = ({ table, numbers }) => view.show(table, numbers.length > 0);
  return view;
}

export function bringCamera(number, match) {
  const bring = async () => {
    await post(`matches/${match.id}/resume`);
    await refresh();
    goTo(number, location.hash);
  };
  const asked = () => {
    const { filming: camera, filmedHand: hand, camera_table: from } = state.board;
    const question = `A hand is being played at table ${from}. The rest of it won't be seen.`;
    return isPlaying({ camera, hand }) ? askFirst("Move the camera", question, bring) : bring();
  };
  return button("The camera is here now", asked, "once");
}

function tile(number, match, own, filmed, filming) {
  const close = () => remove(`tables/${number}${match ? `?match=${match.id}` : ""}`);
  const sit = () => goTo(number, "#/score");
  return h(
    "section",
    {},
    h(
      "h2",
      {},
      `Table ${number}`,
      number === own && tag("yours"),
      filming && number === filmed && tag("camera", "quiet"),
    ),
    match ? standing(match) : hint("It has no match."),
    row(
      button(isKeeper() ? "Keep this score" : "Follow this table", sit, "", {
        "aria-label": `Go to table ${number}`,
      }),
      filming && match && number !== filmed && isKeeper() && bringCamera(number, match),
      isKeeper() &&
        menu(
          confirmed(`Close table ${number}`, `Its players can then sit elsewhere. ${KEPT}`, close),
        ),
    ),
  );
}

const standing = (match) => [
  match.over && !match.tally ? h("p.status", {}, victory(match)) : hint(progress(match)),
  standingsGrid(match),
  hint(deals(match)),
];
