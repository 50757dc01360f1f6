// What a scorekeeper does to a whole match: adjust its points, finish it, or file it in a group.

import { get, post, put, remove } from "../lib/api.js";
import { button, buttonFor, confirmed, formDialog, number, submit } from "../lib/controls.js";
import { field, h, hint, listLine, panel, row, select } from "../lib/dom.js";
import { isKeeper } from "../lib/state.js";
import { listed, signed } from "../lib/words.js";
import { groupList } from "./suggestions.js";

/** It offers the groups that there are already. */
export function groupField(value) {
  const known = groupList();
  const input = h("input", { value, maxlength: 40, list: "groups", placeholder: "Club, Home…" });
  get("groups").then(known.show, () => {}); // they are only suggestions
  const element = h("div", {}, field("Group", input), known);
  return Object.assign(element, { read: () => input.value.trim() || null });
}

export function adjustButton(match) {
  const title = "Adjust points";
  return button(title, () => {
    const player = select(Object.keys(match.totals));
    const way = select([
      ["-1", "Take off"],
      ["1", "Put on"],
    ]);
    const points = number(null, { min: 1, required: true });
    const reason = h("input", { required: true, maxlength: 200 });
    const save = () => {
      const made = { player: player.value, points: way.value * points.value, reason: reason.value };
      return post(`matches/${match.id}/adjustments`, made);
    };
    formDialog(
      title,
      { save, done: "The points are adjusted." },
      row(field("Player", player), field("Change", way), field("Points", points)),
      field("Reason", reason),
      hint("It counts with the last hand that was played, so it can decide the match."),
      submit("Adjust"),
    );
  });
}

export function adjustments(match) {
  const line = ({ id, hand, player, points, reason }) => {
    const withdraw = () => remove(`matches/${match.id}/adjustments/${id}`);
    const when = hand ? `after hand ${hand}` : "at the start";
    const text = `${player} ${signed(points)}, ${when}: ${reason}`;
    return listLine(text, isKeeper() && buttonFor("Withdraw", reason, withdraw));
  };
  return (
    match.adjustments.length > 0 &&
    panel("Adjustments", h("ul.list", {}, match.adjustments.map(line)))
  );
}

export function finishButton(match) {
  const path = `matches/${match.id}/finish`;
  if (match.finished_early) return button("Play on after all", () => remove(path), "once");
  const doubt = match.decider ? ` ${match.decider.player}'s score has not been checked.` : "";
  const { leaders } = match;
  const outcome = leaders.length > 1 ? "share the win" : "wins";
  const question = `The match ends as it stands, and ${listed(leaders)} ${outcome}.${doubt}`;
  const finish = () => post(path, { winners: leaders });
  return match.played > 0 && !match.winners.length && confirmed("Finish now", question, finish);
}

export function groupButton(match) {
  return button("Change the group", () => {
    const group = groupField(match.group);
    const save = () => put(`matches/${match.id}/group`, { group: group.read() });
    const why = hint("Each group has a ladder of its own.");
    formDialog("The match's group", { save }, group, why, submit("Save"));
  });
}
