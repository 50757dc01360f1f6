// A hand that people counted themselves. What is typed is kept in the tab until it is added.

import { api } from "../lib/api.js";
import { form, number, submit, toast } from "../lib/controls.js";
import { field, grid, hint, namedRows, row } from "../lib/dom.js";
import { state } from "../lib/state.js";
import { callerChoice } from "./corrections.js";

export const ADDED_BEFORE =
  "A hand from this form is saved already. Look under Hands, and if this is another, add it again.";

/** Whether a hand can no longer go to the match with this id. */
export function isOver(id) {
  const { match } = state.board;
  return match?.id !== id || (match.over && !match.tally);
}

export function typedHand(match, names, rules, saved = () => {}) {
  const drawer = `typed hand of match ${match}`;
  const blank = () => ({ id: crypto.randomUUID(), counts: {}, caller: null });
  let draft = JSON.parse(sessionStorage.getItem(drawer)) ?? blank();
  const keep = () => sessionStorage.setItem(drawer, JSON.stringify(draft));

  const count = (name, what, required = true) => {
    const label = `${name}: ${what}`;
    const oninput = ({ target }) => {
      draft.counts[label] = target.value;
      keep();
      showCaller();
    };
    const input = number(null, { max: 52, required, "aria-label": label, oninput });
    input.value = draft.counts[label] ?? "";
    return input;
  };
  const lines = names.map((player) => ({
    player,
    center: count(player, "center cards"),
    left: count(player, "Nertz cards left"),
    kings: rules.king_bonus > 0 && count(player, "kings", false),
  }));
  const caller = callerChoice(names, null, { onchange: nameCaller });
  const emptied = () => lines.filter(({ left }) => left.valueAsNumber === 0);

  function nameCaller() {
    draft.caller = caller.value;
    keep();
  }

  function showCaller() {
    caller.value = draft.caller ?? (emptied().length === 1 ? emptied()[0].player : "");
  }

  async function add() {
    const counts = lines.map(({ player, center, left, kings }) => ({
      player,
      center: center.valueAsNumber,
      nertz_left: left.valueAsNumber,
      kings: kings.valueAsNumber || 0,
    }));
    if (rules.bonus && draft.caller === null && emptied().length > 1) {
      nameCaller();
      caller.focus();
      throw new Error("More than one Nertz pile is empty. Say who called, for the bonus.");
    }
    setBusy(true);
    await send({ counts, caller: caller.value || null }).finally(() => setBusy(false));
    draft = blank();
    keep();
    element.reset();
    saved();
    if (matchMedia("(pointer: fine)").matches) lines[0].center.focus(); // no keyboard pops up
    toast("The hand is added. To correct it, open it under Hands.");
  }

  /** The new score may show before the reply comes, and the reply empties the form. */
  function setBusy(busy) {
    for (const input of element.querySelectorAll("input")) input.readOnly = busy;
    caller.disabled = busy;
  }

  async function send(hand) {
    try {
      await api("POST", `hands?match=${match}&roll_on=true`, hand, { id: draft.id });
    } catch (error) {
      if (error.status !== 409 || isOver(match)) throw error;
      draft.id = crypto.randomUUID();
      keep();
      throw new Error(ADDED_BEFORE, { cause: error });
    }
  }

  const columns = rules.king_bonus ? 4 : 3;
  const element = form(
    add,
    grid(
      ["Player", "Center", "Nertz left", "Kings"].slice(0, columns),
      lines.map(({ player, center, left, kings }) =>
        [player, center, left, kings].slice(0, columns),
      ),
      namedRows(names),
    ),
    row(field("Who called", caller), submit("Add the hand")),
    hint("Center: the cards with that player's back on the shared piles."),
  );
  /** For a hand that goes on from a photo. Nothing may stay behind for the next. */
  element.handOver = () => {
    const typed = draft;
    draft = blank();
    keep();
    element.reset();
    return typed;
  };
  showCaller();
  return element;
}
