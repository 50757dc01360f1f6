// A hand that people counted themselves.

import { post } from "../lib/api.js";
import { form, number, submit, toast } from "../lib/controls.js";
import { field, grid, hint, row } from "../lib/dom.js";
import { callerChoice } from "./corrections.js";

export function typedHand(names, rules, saved = () => {}) {
  const count = (name, what, required = true) =>
    number(null, { max: 52, required, "aria-label": `${name}: ${what}`, oninput: guessCaller });
  const lines = names.map((player) => ({
    player,
    center: count(player, "center cards"),
    left: count(player, "Nertz cards left"),
    kings: count(player, "kings", false),
  }));
  let named = false;
  const caller = callerChoice(names, null, { onchange: () => (named = true) });

  function guessCaller() {
    const emptied = lines.filter(({ left }) => left.valueAsNumber === 0);
    if (!named) caller.value = emptied.length === 1 ? emptied[0].player : "";
  }

  async function add() {
    const counts = lines.map(({ player, center, left, kings }) => ({
      player,
      center: center.valueAsNumber,
      nertz_left: left.valueAsNumber,
      kings: kings.valueAsNumber || 0,
    }));
    if (rules.bonus && !named && counts.filter((line) => !line.nertz_left).length > 1) {
      named = true;
      caller.focus();
      throw new Error("More than one Nertz pile is empty. Say who called, for the bonus.");
    }
    await post("hands", { counts, caller: caller.value || null });
    element.reset();
    named = false;
    saved();
    if (matchMedia("(pointer: fine)").matches) lines[0].center.focus(); // no keyboard pops up
    toast("The hand is added. To correct it, open it under Hands.");
  }

  const columns = rules.king_bonus ? 4 : 3;
  const element = form(
    add,
    grid(
      ["Player", "Center", "Nertz left", "Kings"].slice(0, columns),
      lines.map(({ player, center, left, kings }) =>
        [player, center, left, kings].slice(0, columns),
      ),
    ),
    row(field("Who called", caller), submit("Add the hand")),
    hint("Center: the cards with that player's back on the shared piles."),
  );
  return element;
}
