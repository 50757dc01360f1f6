// Putting names to the numbered seats in a picture, to begin a match.

import { get } from "../lib/api.js";
import { form } from "../lib/controls.js";
import { field, fill, h, hint, row } from "../lib/dom.js";
import { state } from "../lib/state.js";
import { counted } from "../lib/words.js";
import { rulesFields } from "./rules.js";

/** `label` is given the names whenever they change, and `begin` the roster and the rules. */
export function seatNames(count, source, label, begin, ...actions) {
  const drawer = `${count} seats of ${source}`;
  const kept = JSON.parse(sessionStorage.getItem(drawer)) ?? [];
  const typed = () => inputs.map((input) => input.value.trim());
  const oninput = () => {
    sessionStorage.setItem(drawer, JSON.stringify(typed()));
    label(typed());
  };
  const inputs = Array.from({ length: count }, (_, index) =>
    h("input", { list: "people", placeholder: `Seat ${index + 1}`, value: kept[index], oninput }),
  );
  const people = h("datalist", { id: "people" });
  const suggest = (known) =>
    known.filter(({ left }) => !left).map(({ name }) => h("option", { value: name }));
  get("people").then(
    (known) => fill(people, suggest(known)),
    () => {}, // names can be typed without
  );
  const { match, last_setup: last } = state.board;
  const rules = rulesFields((match ?? last)?.rules, { camera: true });
  const roster = () =>
    typed().map((side, index) => {
      const [player, ...partner] = (side || inputs[index].placeholder).split(" & ");
      return { player, partner: partner.join(" & ") || null };
    });
  const onkeydown = (event) => {
    const next = event.key === "Enter" && inputs[inputs.indexOf(event.target) + 1];
    if (!next) return;
    event.preventDefault();
    next.focus();
  };
  label(typed());
  setTimeout(() => inputs[0].focus({ preventScroll: true }));
  const element = form(
    () => begin({ roster: roster(), rules: rules.read() }),
    hint(`${counted(count, "seat")} in ${source}. For a team, type “Fox & Owl”.`),
    h(
      "div.rules.names",
      { onkeydown },
      inputs.map((input, index) => field(`Seat ${index + 1}`, input)),
    ),
    people,
    rules,
    row(actions),
  );
  const write = (names) => {
    inputs.forEach((input, index) => (input.value = names[index]));
    oninput();
  };
  return Object.assign(element, { typed, write, forget: () => sessionStorage.removeItem(drawer) });
}
