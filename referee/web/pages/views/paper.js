// A match that was scored on paper: its date, its players, and each hand or only the totals.

import { get, post, put } from "../lib/api.js";
import { button, enterGoesTo, enterMovesOn, form, toast } from "../lib/controls.js";
import { field, fill, grid, h, hint, panel, row, select } from "../lib/dom.js";
import { draftIn } from "../lib/drafts.js";
import { loader } from "../lib/loader.js";
import { state } from "../lib/state.js";
import { oneTap } from "../lib/taps.js";
import { nameNow, nameOf, namesOf, plain } from "../lib/words.js";
import { groupField } from "../parts/amend.js";
import { handsMaking, isBlank, resultOf, totalsOf } from "../parts/paper_points.js";
import { peopleList } from "../parts/suggestions.js";
import { MOST_PLAYERS } from "../setup/seat_line.js";

const DAY_S = 24 * 3600;
const EVENING_H = 17; // before it, a sheet is most likely last night's
const KINDS = [
  ["totals", "Final totals"],
  ["hands", "The points of each hand"],
];

const isoDay = (unix) => new Date(1000 * unix).toLocaleDateString("sv"); // year, month, day
const blank = () => ({ names: ["", "", "", ""], hands: [[]], totals: [] });

/** With an `id`, it corrects that match. */
export function paperView(id) {
  let listed;
  const known = peopleList();
  const loading = loader(async () => {
    const [people, match] = await Promise.all([get("people"), id && get(`matches/${id}`)]);
    if (match && !match.paper)
      throw Object.assign(new Error("That match was not entered from paper."), { status: 400 });
    known.show(people);
    listed ??= paperForm(view, match);
    listed(people, match ? namesOf(match) : []);
  });
  const view = h("div.narrow", {}, loading, known);
  return Object.assign(view, { update: loading.update });
}

function newSheet() {
  const { match, tables, numbers, usual_group: usualGroup } = state.board;
  const tonight = numbers.length > 0 || new Date().getHours() >= EVENING_H;
  return {
    ...blank(),
    date: isoDay(Date.now() / 1000 - (tonight ? 0 : DAY_S)),
    group: (match ?? Object.values(tables)[0])?.group ?? usualGroup,
    kind: "totals",
  };
}

const sheetOf = ({ started, group, roster, paper: { points, totals_only: totalsOnly } }) => ({
  date: isoDay(started),
  group,
  kind: totalsOnly ? "totals" : "hands",
  names: roster.map(nameOf),
  hands: totalsOnly ? [[]] : points,
  totals: totalsOf(points, roster.length),
});

/** The form goes into the `view`. It returns a function that takes the latest names. */
function paperForm(view, match) {
  const draft = draftIn(`paper match ${match?.id ?? "to enter"}`);
  const stored = match ? JSON.stringify([match.started, match.paper]) : null;
  const isOfUse = (kept) => kept?.stored === stored && (!draft.isOld || kept.names.some(Boolean));
  const sheet = isOfUse(draft.kept) ? draft.kept : match ? sheetOf(match) : newSheet();
  const date = h("input", { type: "date", required: true, value: sheet.date });
  date.onfocus = () => (date.max = isoDay(Date.now() / 1000));
  const group = groupField(sheet.group);
  const kind = select(KINDS, sheet.kind, { onchange: switched });
  const [cells, more, note] = [h("div"), h("div.row"), h("p.faint", { role: "status" })];
  const byHand = () => sheet.kind === "hands";
  const columns = () => (byHand() ? sheet.hands : [sheet.totals]);

  /** Either way, every total stays what it was, and so do the hands. */
  function switched() {
    const { hands, totals, names } = sheet;
    sheet.kind = kind.value;
    if (byHand()) sheet.hands = handsMaking(totals, hands);
    else sheet.totals = totalsOf(hands, names.length);
    show();
    if (sheet.hands !== hands)
      note.textContent = `Hand ${sheet.hands.length} makes up the totals that were typed.`;
  }

  const cell = (label) => cells.querySelector(`[aria-label="${label}"]`);

  /** Enter goes down a hand, and then on to the next. */
  function down(hand, seat) {
    const below = sheet.names.findIndex((name, line) => line > seat && name.trim());
    const next = below > 0 ? [hand + 1, below + 1] : [hand + 2, 1];
    return cell(`Hand ${next[0]} of player ${next[1]}`) ?? more.lastChild;
  }

  function show() {
    const heads = columns().map((_, hand) => (byHand() ? `Hand ${hand + 1}` : "Total"));
    const sums = sheet.names.map(() => h("span.points"));
    const addUp = () =>
      totalsOf(sheet.hands, sums.length).forEach((sum, seat) => fill(sums[seat], plain(sum ?? "")));
    const line = (name, seat) => [
      h("input", {
        value: name,
        list: "people",
        autocomplete: "off",
        "aria-label": `Player ${seat + 1}`,
        oninput: ({ target }) => (sheet.names[seat] = target.value),
      }),
      ...columns().map((column, hand) => {
        const input = h("input", {
          type: "number", // with no inputmode, so that a phone offers its minus sign
          value: column[seat],
          "aria-label": `${heads[hand]} of player ${seat + 1}`,
          oninput: ({ target }) => addUp((column[seat] = target.value ? +target.value : null)),
        });
        return enterGoesTo(input, () => byHand() && down(hand, seat));
      }),
      ...(byHand() ? [sums[seat]] : []),
    ];
    const headings = ["Player", ...heads, ...(byHand() ? ["Total"] : [])];
    fill(cells, grid(headings, sheet.names.map(line), "paper"));
    addUp();
    const grow = (list, entry, label) => () => {
      list.push(entry);
      show();
      cell(label(list.length)).focus();
      draft.keep();
    };
    const addPlayer = grow(sheet.names, "", (n) => `Player ${n}`);
    const addHand = grow(sheet.hands, [], (n) => `Hand ${n} of player 1`);
    fill(
      more,
      sheet.names.length < MOST_PLAYERS && button("Add a player", addPlayer),
      byHand() && button("Add a hand", addHand),
    );
    const unsaved = !byHand() && !sheet.hands.every(isBlank);
    note.textContent = unsaved ? "Only the totals are saved. To keep the hands, switch back." : "";
  }

  /** A line that names a person follows a change of their name, or it would make a new one. */
  function listed(people, roster) {
    const now = (name) => nameNow(name, sheet.people ?? [], people);
    const sideNow = (side) => {
      const heir = !roster.includes(side) && roster[sheet.roster?.indexOf(side)];
      return heir && !sheet.roster.includes(heir) ? heir : side.split(" & ").map(now).join(" & ");
    };
    const names = sheet.names.map(sideNow);
    sheet.roster = roster; // a merged person is off the list, but the match has the name kept
    sheet.people = people.map(({ id, name }) => ({ id, name }));
    if (names.every((name, seat) => name === sheet.names[seat])) return;
    sheet.names = names;
    show();
  }

  function leave() {
    draft.drop();
    location.hash = `#/score/${match.id}`;
  }

  async function save() {
    const entered = { date: date.value, group: group.read(), ...resultOf(sheet.names, columns()) };
    if (!byHand()) Object.assign(entered, { totals: entered.hands[0], hands: [] });
    if (match) return put(`matches/${match.id}/paper`, entered).then(leave);
    cells.inert = true; // the reply empties the sheet
    await post("matches/paper", entered).finally(() => (cells.inert = false));
    Object.assign(sheet, blank());
    show();
    draft.keep();
    toast("It is entered, and is under History. Go on with the next table.");
  }

  const element = form(
    save,
    panel(
      "Results from paper",
      row(field("Date", date), group, field("The sheet has", kind)),
      cells,
      note,
      more,
      hint("The highest total wins. Write a team as two names with & between them."),
      row(
        h("button.main", { onclick: oneTap }, match ? "Save" : "Enter the match"),
        match && button("Cancel", leave),
      ),
    ),
  );
  view.append(enterMovesOn(element));
  show();
  draft.follow(element, () => ({ ...sheet, stored, date: date.value, group: group.read() }));
  return listed;
}
