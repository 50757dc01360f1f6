// Who plays, and by which rules: for a new match, or from the next hand on.

import { get, post, put } from "../lib/api.js";
import { button, enterGoesTo, form, submit } from "../lib/controls.js";
import { h, hint, link, lonePanel, part, row, warning } from "../lib/dom.js";
import { drawer } from "../lib/drawers.js";
import { loader } from "../lib/loader.js";
import { placeOf } from "../lib/seat.js";
import { isHost, state, turnTo } from "../lib/state.js";
import { isSameName, listed, namesOf } from "../lib/words.js";
import { groupField } from "../parts/amend.js";
import { peopleList } from "../parts/suggestions.js";
import { newMatchLink, sameAsLastTime } from "../views/welcome.js";
import { changeOf, followRenames, knowledge, lineupOf } from "./lineup.js";
import { rulesFields } from "./rules.js";
import { MOST_PLAYERS, seatLine } from "./seat_line.js";

const DRAWER = "the players of a new match";
const RESCORE = {
  open: "Apply the new points and target to the hands already played",
  won: "Apply the new points and target to the match just won. That may change who won",
};

export function playersStep(fresh) {
  const last = state.board.match ?? state.board.last_setup;
  const match = fresh ? null : last; // as it was when the form was opened
  const [list, suggestions] = [h("div.stack"), peopleList()];
  const { table } = state.board;
  const usualGroup = table && last ? last.group : state.board.usual_group;
  const group = groupField(usualGroup);
  const rules = rulesFields(last?.rules, { alsoFolded: fresh && !usualGroup && group });
  const stored = drawer(`${DRAWER} ${table ?? ""}`);
  let place = placeOf(state.board);
  const lines = () => [...list.children];
  const roster = (fresh && stored.read()) || last?.roster || [{}, {}];
  let [people, outdated] = [[], false];
  const loading = loader(async () => {
    const before = people;
    people = await get("people");
    if (fresh) followRenames(list, before, people);
    suggestions.show(people);
  });

  const toggle = (kind, checked) => {
    const onchange = ({ target }) => {
      list.classList.toggle(kind, target.checked);
      changed();
    };
    list.classList.toggle(kind, checked);
    return h("input", { type: "checkbox", checked, onchange });
  };
  const teams = toggle(
    "teams",
    roster.some((entrant) => entrant.partner),
  );
  const handicaps = toggle("handicaps", Object.keys(last?.rules.handicaps ?? {}).length > 0);
  handicaps.addEventListener("change", () => lines().forEach((line) => line.offerHandicap()));
  const known = {
    ...knowledge(last, match, () => people),
    teams: () => teams.checked,
    isOnForm: (name) =>
      lines().some((line) => line.names().some((typed) => isSameName(typed, name))),
  };

  const add = (entrant = {}) => list.appendChild(seatLine(entrant, known, changed));
  const another = () => {
    add().querySelector("input").focus();
    changed();
  };
  const more = button("Add a player", another);
  function changed() {
    lines().forEach((line, index) => {
      line.number(index + 1);
      line.ask();
    });
    more.hidden = lines().length >= MOST_PLAYERS;
  }
  // Enter goes on to the next name. On a line that is left empty, it starts the match.
  enterGoesTo(list, ({ parentElement: line }) => {
    if (!fresh || !line.names?.()[0]) return null;
    if (!line.nextSibling && !more.hidden) another();
    return line.nextSibling?.querySelector("input");
  });
  list.addEventListener("input", changed, true); // before a line looks up its handicap
  list.oninput = ({ target }) => {
    const names = lines().map((line) => line.names());
    const typed = names.map(([player, partner]) => ({ player, partner }));
    if (fresh) stored.keep(typed);
    const brought = target.type === "text" && target.parentElement.read().size;
    if (brought && !handicaps.checked) handicaps.click();
  };
  roster.forEach((entrant) => add(entrant));
  changed();
  if (!last) setTimeout(() => list.querySelector("input").focus());

  const rescore = h("input", { type: "checkbox" });
  async function saved({ submitter }) {
    const seats = lines()
      .map((line) => line.read())
      .filter(({ player }) => player);
    if (!seats.length) throw new Error("Give each player a name.");
    const lineup = lineupOf(seats, rules.read(), handicaps.checked);
    if (fresh) await post(`matches?${place}`, { ...lineup, group: group.read() });
    else await change({ ...lineup, ...changeOf(seats, match), rescore: rescore.checked });
    stored.empty();
    await turnTo(submitter?.value || "#/");
  }

  const change = (lineup) =>
    put(`match?match=${match.id}`, lineup).catch((error) => {
      outdated = state.board.match?.edition !== match.edition;
      element.update(state.board);
      throw error;
    });
  const takeOver = () => {
    place = placeOf(state.board);
    element.update(state.board);
  };
  const again = part(
    "div",
    (shown) => shown && row(sameAsLastTime(shown), hint("or change it below.")),
  );
  const actions = part("div.row", (stale, filming) => {
    if (stale) return fresh ? displacing(stale, takeOver) : staleNotice(outdated);
    if (!fresh) return [submit("Save"), newMatchLink()];
    return [
      h("button.main", { value: filming ? "#/table" : "#/score" }, "Start the match"),
      isHost() &&
        h(
          "button",
          { value: "#/setup/camera" },
          filming ? "Change the camera" : "Start with a camera",
        ),
    ];
  });
  const players = lonePanel(
    (fresh ? "A new match" : `Players, from the next ${match.over ? "match" : "hand"} on`) +
      (table ? `, at table ${table}` : ""),
    again,
    loading,
    list,
    suggestions,
    row(
      more,
      h("label.row", {}, teams, "Teams of two"),
      h("label.row", {}, handicaps, "Handicaps"),
    ),
    fresh && usualGroup && group,
    rules,
    match?.played > 0 && h("label.row", {}, rescore, RESCORE[match.over ? "won" : "open"]),
    actions,
  );
  const element = form(saved, players);
  element.update = (board) => {
    loading.update(board);
    if (fresh && !board.match) place = placeOf(board);
    const stale =
      (outdated || place !== placeOf(board)) && (board.match ? namesOf(board.match) : []);
    again.show(fresh && last && !stale && place);
    actions.show(stale, Boolean(board.camera && !board.camera.needs_table && board.camera.source));
  };
  return element;
}

const staleNotice = (changed) => [
  warning(
    `${changed ? "The match was changed" : "Another match has begun"} since this form was opened.`,
  ),
  button("Show its players", () => location.reload(), "main"),
];

const displacing = (names, takeOver) => [
  warning(`A match of ${listed(names)} has begun here since this form was opened.`),
  link("Go to that match", "#/score", "main"),
  button("Go on with mine", takeOver),
];
