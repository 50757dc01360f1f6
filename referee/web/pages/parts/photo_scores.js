// The counts of a hand from photos. Any of them can be typed over, and is saved as it is typed.

import { attempt, button, form, submit, toast } from "../lib/controls.js";
import { field, h, hint, part, row, stack, warning } from "../lib/dom.js";
import { listed, sentence } from "../lib/words.js";
import { cardColumns, countFields } from "./count_fields.js";
import { callerChoice } from "./decide.js";
import { keyed } from "./marks.js";
import { showStandings } from "./standings.js";

export function photoScores(draft, names, rules) {
  const unsaved = new Set(); // inputs that the referee hasn't heard of
  let failed = false;
  const type = (name, what, count) => draft.change({ typed: { [name]: { [what]: count } } });
  const saveAll = () => Promise.all([...unsaved].map(save));

  function complain(error) {
    failed = !error.status;
    toast(error.message, "bad");
  }

  function retry() {
    failed = false;
    saveAll().catch(complain);
  }

  async function save(input) {
    const [{ player, key }, text] = [fields.find((one) => one.input === input), input.value];
    if (text && !input.validity.valid) return;
    await type(player, key, text ? +text : null);
    if (input.value === text) unsaved.delete(input);
  }

  function typed(input) {
    unsaved.add(input);
    save(input).catch(complain);
  }

  const table = countFields(names, rules, false, {}, typed, (name) => keyed(names, name));
  const { fields } = table;
  table.addEventListener("focusout", () => element.show());
  const onchange = attempt(() => draft.change({ caller: caller.value }));
  const caller = callerChoice(names, null, { onchange });
  const remarks = part("div.stack", (counts, owned) => [
    owned ? doubts(counts) : warning("Say whose each back is."),
    counts.map(typedOver),
  ]);

  function doubts(counts) {
    const whose = (doubt) => counts.filter((count) => count.doubts.includes(doubt));
    return [...new Set(counts.flatMap((count) => count.doubts))].map((doubt) =>
      warning(`Unsure of ${listed(whose(doubt).map((c) => c.player))}. `, sentence(doubt)),
    );
  }

  const typedOver = (count) =>
    cardColumns(rules)
      .filter(([what]) => count[what] != null && ![null, count[what]].includes(count.typed[what]))
      .map(([what, , label]) =>
        row(
          h("p.faint", {}, `${count.player}: ${label} were typed. The photos show ${count[what]}.`),
          button(`Use ${count[what]}`, () => type(count.player, what, null), "small.once"),
        ),
      );

  async function add() {
    await saveAll();
    await draft.add();
    showStandings();
    toast("The hand is added. To correct it, open it under Hands.");
  }

  const adding = row(field("Who called", caller), submit("Add the hand"));
  const element = form(add, table, remarks, adding);
  let shown;
  element.show = (now = shown) => {
    if (now.id !== shown?.id) unsaved.clear();
    for (const { player, key, input } of fields) {
      const count = now.counts[names.indexOf(player)];
      const emptied = input === document.activeElement && !input.value;
      const value = String(count?.typed[key] ?? count?.[key] ?? "");
      if (!unsaved.has(input) && !emptied && input.value !== value) input.value = value;
    }
    caller.value = now.caller ?? "";
    remarks.show(now.counts, now.designs.every((design) => design.player || design.no_card));
    const isNew = now !== shown;
    shown = now;
    if (isNew && failed) retry();
  };
  /** What was typed before the first photo. Its center counts would hide the photo's. */
  element.takeOver = ({ counts, caller: called }) => {
    for (const { player, key, input } of fields) {
      const text = counts[input.getAttribute("aria-label")];
      const count = shown.counts.find((one) => one.player === player);
      if (!text || key === "center" || count.typed[key] !== null) continue;
      input.value = text;
      typed(input);
    }
    if (called !== null) draft.change({ caller: called }).catch(complain);
  };
  return element;
}

/** The photos' counts, to be weighed against what a camera saw of a hand. */
export function photoCheck(draft, hand) {
  const check = (asCounted) => async () => {
    await draft.check(hand, asCounted);
    scrollTo(0, 0);
    toast(asCounted ? "Saved." : "The photo has been weighed against the plays.");
  };
  const counts = part("p", (counts) =>
    counts.some(({ center }) => center)
      ? `In the photo: ${listed(counts.map(({ player, center }) => `${player} ${center ?? 0}`))}.`
      : "Say whose each back is.",
  );
  const element = stack(
    counts,
    row(
      button("Check the hand", check(false), "main.once"),
      button("Use these counts", check(true), "once"),
    ),
    hint("A check weighs the photo against what the camera saw. Either may prove wrong."),
  );
  element.show = (now) => counts.show(now.counts);
  return element;
}
