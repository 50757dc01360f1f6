// The start of a club night: tick who came, and deal them to tables or teams.

import { get, post } from "../lib/api.js";
import { button, enterMovesOn, form, submit } from "../lib/controls.js";
import { field, h, link, panel, part, row, select, stack, warning } from "../lib/dom.js";
import { draftIn } from "../lib/drafts.js";
import { loader } from "../lib/loader.js";
import { refresh, state, turnTo } from "../lib/state.js";
import { counted, listed, own } from "../lib/words.js";
import { groupField } from "../parts/amend.js";
import { dealt, dealTiles, faultsOf, moved, narrowed } from "../parts/deal.js";
import { isNewRound, openMatches, roundOf, stillPlaying } from "../parts/displaced.js";
import { rulesFields } from "../setup/rules.js";
import { MOST_PLAYERS } from "../setup/seat_line.js";
import { byName, newMember } from "./members.js";

const SIZES = Array.from({ length: MOST_PLAYERS - 1 }, (_, index) => index + 2);
const USUAL_SIZE = 4;

export function clubView() {
  let shown;
  const loading = loader(async () => {
    const [everyone, last] = await Promise.all([get("people"), shown || get("tables/last")]);
    const people = byName(everyone.filter(({ left }) => !left));
    if (shown) shown.list(people);
    else shown = clubForm(view, people, last, loading.run);
  });
  const view = stack(loading);
  view.update = (board) => {
    loading.update(board);
    shown?.update();
  };
  return view;
}

/** Those who sit at the open tables, as a new form has them ticked. */
function seated(people) {
  const ids = Object.values(state.board.tables).flatMap((match) =>
    match.roster.flatMap(({ player, partner }) =>
      [player, partner].filter(Boolean).map((name) => own(match.people, name)),
    ),
  );
  return people.filter(({ id }) => ids.includes(id)).map(({ id, name }) => [id, name]);
}

/** `last` is the newest match at a numbered table. The form goes into the `view`. */
function clubForm(view, people, last, reload) {
  const draft = draftIn("the club form");
  const kept = (!draft.isOld && draft.kept) || {};
  const came = new Map(kept.came ?? seated(people)); // by id, with the name that was last seen
  let { tables = [], round = roundOf(state.board) } = kept;
  const size = select(SIZES, kept.size ?? USUAL_SIZE, { onchange: () => plan([]) });
  const teams = h("input", { type: "checkbox", checked: kept.teams, onchange: () => plan([]) });
  const group = groupField(kept.group ?? (last ? last.group : "Club"));
  const home = state.board.filmedMatch ?? state.board.last_setup;
  const rules = rulesFields((last ?? home)?.rules, { typed: kept.rules });
  const newcomer = newMember(async (id) => {
    await reload();
    came.set(id, person(id)?.name ?? "The new member");
    plan([]);
  });
  const newName = Object.assign(newcomer.querySelector("input"), { value: kept.newName ?? "" });
  const [count, gone] = [h("span.faint"), h("p.warning", { role: "status" })];
  const person = (id) => people.find((one) => one.id === id);
  const withPeople = () => tables.map((sides) => sides.map((side) => side.map(person)));

  const tick = ([id, name, checked]) => {
    const onchange = ({ target }) => {
      if (target.checked) came.set(id, name);
      else came.delete(id);
      plan([]);
    };
    return h("label.row", {}, h("input", { type: "checkbox", checked, onchange }), name);
  };
  const ticks = part("div.ticked", (lines) => lines.map(tick));
  const tiles = part("div.tiles", (shown) =>
    dealTiles(shown, (id, table) => plan(moved(tables, id, table))),
  );
  const actions = part("div.stack", startActions, { role: "status" });

  function plan(next) {
    tables = next;
    gone.textContent = "";
    update();
    draft.keep();
  }

  /** Someone who is merged into another, or has left, drops out. All others keep their places. */
  function list(latest) {
    people = latest;
    const lost = [...came].filter(([id]) => !person(id));
    for (const [id] of came)
      if (person(id)) came.set(id, person(id).name);
      else came.delete(id);
    tables = narrowed(tables, person);
    if (lost.length)
      gone.textContent =
        `No longer on the members' list, and so left out: ${listed(lost.map(([, name]) => name))}. ` +
        "If someone is here under another name, see that it is ticked.";
    update();
  }

  function update() {
    const overtaken = isNewRound(state.board, round);
    if (!overtaken) round = roundOf(state.board);
    count.textContent = `${counted(came.size, "player")} here`;
    ticks.show(people.map(({ id, name }) => [id, name, came.has(id)]));
    tiles.show(withPeople());
    actions.show(faultsOf(tables), overtaken, stillPlaying(state.board));
    tiles.hidden = starting.hidden = !tables.length;
  }

  function startActions(faults, overtaken, playing) {
    if (overtaken) {
      const takeOver = () => {
        round = roundOf(state.board);
        plan(tables);
      };
      return [
        warning("Another round has been dealt since this form was opened."),
        row(
          h("a.button.main", { href: "#/tables", onclick: draft.drop }, "Go to its tables"),
          button("Keep my deal all the same", takeOver, "once"),
        ),
      ];
    }
    const starter = Object.assign(submit("Start the tables"), { disabled: faults.length > 0 });
    return [faults.map((fault) => warning(fault)), warning(playing), row(starter)];
  }

  async function start() {
    const entrant = ([one, other]) => ({ player: one.name, partner: other?.name ?? null });
    const deal = {
      tables: withPeople().map((sides) => sides.map(entrant)),
      rules: rules.read(),
      group: group.read(),
      in_place_of: openMatches(state.board).map(({ id }) => id),
      people: Object.fromEntries(came),
    };
    await post("tables", deal).catch(async (error) => {
      if (error.status === 409) await refresh();
      throw error;
    });
    draft.drop();
    starting.remove(); // or it would warn of its own round
    await turnTo("#/tables");
  }

  const deal = () => plan(dealt([...came.keys()], Number(size.value), teams.checked));
  const starting = enterMovesOn(form(start, panel(null, group, rules, actions)));
  const who = panel(
    "Who came?",
    ticks,
    newcomer,
    row(field("Seats at a table", size), h("label.row", {}, teams, "Teams of two")),
    row(button("Deal them to tables", deal, "main"), count, link("Members", "#/members", "small")),
  );
  view.append(h("div.columns.even", {}, who, stack(gone, tiles, starting)));
  list(people);
  draft.follow(view, () => ({
    came: [...came],
    tables,
    round,
    size: Number(size.value),
    teams: teams.checked,
    group: group.read() ?? "",
    rules: rules.typed(),
    newName: newName.value,
  }));
  return { list, update };
}
