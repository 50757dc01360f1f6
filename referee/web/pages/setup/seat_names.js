// Putting names to the numbered seats in a picture, to begin a match.

import { get } from "../lib/api.js";
import { enterGoesTo, form } from "../lib/controls.js";
import { field, h, hint, row } from "../lib/dom.js";
import { drawer } from "../lib/drawers.js";
import { state } from "../lib/state.js";
import { counted, entrantOf } from "../lib/words.js";
import { peopleList } from "../parts/suggestions.js";
import { rulesFields } from "./rules.js";

/** `label` is given the names whenever they change, and `begin` the roster and the rules. */
export function seatNames(count, source, label, begin, ...actions) {
  const stored = drawer(`${count} seats of ${source}`);
  const kept = stored.read() ?? [];
  const typed = () => inputs.map((input) => input.value.trim());
  const oninput = () => {
    stored.keep(typed());
    label(typed());
  };
  const inputs = Array.from({ length: count }, (_, index) =>
    h("input", { list: "people", placeholder: `Seat ${index + 1}`, value: kept[index], oninput }),
  );
  const people = peopleList();
  get("people").then(people.show, () => {}); // names can be typed without
  const { match, last_setup: last } = state.board;
  const rules = rulesFields((match ?? last)?.rules, { camera: true });
  const roster = () => typed().map((side, index) => entrantOf(side || inputs[index].placeholder));
  const fields = inputs.map((input, index) => field(`Seat ${index + 1}`, input));
  label(typed());
  setTimeout(() => inputs[0].focus({ preventScroll: true }));
  const element = form(
    () => begin({ roster: roster(), rules: rules.read() }),
    hint(`${counted(count, "seat")} in ${source}. For a team, type “Fox & Owl”.`),
    enterGoesTo(h("div.rules.names", {}, fields), (input) => inputs[inputs.indexOf(input) + 1]),
    people,
    rules,
    row(actions),
  );
  const write = (names) => {
    inputs.forEach((input, index) => (input.value = names[index]));
    oninput();
  };
  return Object.assign(element, { typed, write, forget: stored.empty });
}
