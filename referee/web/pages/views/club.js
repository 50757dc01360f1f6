// The start of a club night: tick who came, and deal them to tables or teams.

import { get, post } from "../lib/api.js";
import { button, form, submit } from "../lib/controls.js";
import { field, fill, h, hint, link, panel, part, row, select } from "../lib/dom.js";
import { loader } from "../lib/loader.js";
import { refresh, state } from "../lib/state.js";
import { counted, tag } from "../lib/words.js";
import { groupField } from "../parts/amend.js";
import { rulesFields } from "../setup/rules.js";
import { byName, newMember } from "./members.js";

const SIZES = [2, 3, 4, 5, 6, 7, 8];
const USUAL_SIZE = 4;

function shuffled(list) {
  const drawn = list.map((item) => [Math.random(), item]);
  return drawn.sort((a, b) => a[0] - b[0]).map(([, item]) => item);
}

/** Tables that differ by at most one side. Nobody is left to play alone. */
function dealt(people, size, teams) {
  const order = shuffled(people);
  const sides = teams
    ? order.flatMap((person, index) => (index % 2 ? [] : [order.slice(index, index + 2)]))
    : order.map((person) => [person]);
  const count = Math.max(1, Math.min(Math.ceil(sides.length / size), Math.floor(sides.length / 2)));
  return Array.from({ length: count }, (_, table) => sides.filter((_, n) => n % count === table));
}

export function clubView() {
  const last = state.board.match ?? state.board.last_setup;
  const seated = Object.values(state.board.tables).flatMap(({ roster, people }) =>
    roster.flatMap(({ player, partner }) =>
      [player, partner].filter(Boolean).map((n) => people[n]),
    ),
  );
  const came = new Set(seated);
  let [people, tables] = [[], []];
  const size = select(
    SIZES.map((n) => [n, n]),
    USUAL_SIZE,
    { onchange: forget },
  );
  const teams = h("input", { type: "checkbox", onchange: forget });
  const [group, rules] = [groupField(last?.group ?? "Club"), rulesFields(last?.rules)];
  const [plan, count] = [h("div.stack"), h("span.faint")];

  function forget() {
    tables = [];
    showPlan();
  }

  const ticks = part("div.ticked", (listed) =>
    listed.map(({ id, name }) => {
      const onchange = ({ target }) => {
        came[target.checked ? "add" : "delete"](id);
        forget();
      };
      return h(
        "label.row",
        {},
        h("input", { type: "checkbox", checked: came.has(id), onchange }),
        name,
      );
    }),
  );
  const here = () => people.filter(({ id }) => came.has(id));
  const loading = loader(async () => {
    people = byName(await get("people"));
    ticks.show(people, [...came]);
    showPlan();
  });
  const arrived = (id) => {
    came.add(id);
    tables = [];
    loading.run();
  };

  function deal() {
    if (here().length < 2) throw new Error("Tick at least two people.");
    tables = dealt(here(), Number(size.value), teams.checked);
    showPlan();
  }

  function sideLine(side, table) {
    const name = side.map((person) => person.name).join(" & ");
    const onchange = ({ target }) => {
      tables[table] = tables[table].filter((other) => other !== side);
      (tables[target.value] ??= []).push(side);
      tables = tables.filter((sides) => sides.length);
      showPlan();
    };
    const places = [...tables, []].map((_, index) => [index, `Table ${index + 1}`]);
    const handicap = !side[1] && side[0].handicap && tag(`deals ${side[0].handicap}`, "quiet");
    return h(
      "li.row.spread",
      {},
      h("span", {}, name, handicap),
      select(places, table, { onchange, "aria-label": `The table of ${name}` }),
    );
  }

  function showPlan() {
    count.textContent = `${counted(here().length, "player")} here`;
    const table = (sides, index) =>
      panel(
        `Table ${index + 1}`,
        h(
          "ul.list",
          {},
          sides.map((side) => sideLine(side, index)),
        ),
      );
    fill(plan, tables.length > 0 && [h("div.tiles", {}, tables.map(table)), starting]);
  }

  async function start() {
    const entrant = ([one, other]) => ({ player: one.name, partner: other?.name ?? null });
    const rosters = tables.map((sides) => sides.map(entrant));
    await post("tables", { tables: rosters, rules: rules.read(), group: group.read() });
    await refresh();
    location.hash = "#/tables";
  }

  const open = Object.keys(state.board.tables).length > 0;
  const starting = form(
    start,
    panel(
      null,
      group,
      rules,
      row(submit("Start the tables")),
      open && hint("The matches at the tables now are kept as they stand."),
    ),
  );
  const who = panel(
    "Who came?",
    loading,
    ticks,
    newMember(arrived),
    row(field("Seats at a table", size), h("label.row", {}, teams, "Teams of two")),
    row(button("Deal them to tables", deal, "main"), count, link("Members", "#/members", "small")),
  );
  return Object.assign(h("div.columns.even", {}, who, plan), { update: loading.update });
}
