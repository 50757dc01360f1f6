// A hand that people counted themselves. What is typed is kept in the tab until it is added.

import { api } from "../lib/api.js";
import { focusFirstField, form, submit, toast } from "../lib/controls.js";
import { field, fill, h, hint, row } from "../lib/dom.js";
import { state } from "../lib/state.js";
import { listed, pointsOf } from "../lib/words.js";
import { countFields, howToCount, otherWayButton, typesPoints } from "./count_fields.js";
import { callerChoice } from "./decide.js";
import { waitingFor } from "./own_count.js";
import { showStandings } from "./standings.js";
import { isAnotherHand } from "./twin.js";
import { addedHere, blankDraft, draftOf, keepDraft } from "./typed_drafts.js";

const ADDED_BEFORE =
  "A hand from this form is saved already. Look under Hands, and if this is another, add it again.";

/** Whether a hand can no longer go to the match with this id. */
export function isOver(id) {
  const { match } = state.board;
  return match?.id !== id || (match.over && !match.tally);
}

/** Its `update` takes the match. */
export function typedHand(shown, names, rules) {
  const match = shown.id;
  let draft = draftOf(shown, names);
  let fields;
  const keep = () => keepDraft(match, { ...draft, names });
  let lastAdded = 0; // its reply may come before the board that shows it
  const lastHand = () => Math.max(lastAdded, shown.hands.at(-1)?.id ?? 0);
  const caller = callerChoice(names, null, { onchange: nameCaller });
  const emptied = () => fields.read().filter(({ nertz_left: left }) => left === 0);
  const [waiting, clash] = [h("p", { role: "status" }), h("p.warning")];
  const element = form(add);

  function build() {
    const net = typesPoints();
    fields = countFields(names, rules, net, draft.counts, typed);
    const called = Object.assign(field("Who called", caller), { hidden: net });
    fill(
      element,
      fields,
      waiting,
      clash,
      row(called, submit("Add the hand"), otherWayButton(build)),
      hint(howToCount(net, rules)),
    );
    element.update(shown);
  }

  function typed() {
    draft.after = Object.values(draft.counts).some(Boolean) ? (draft.after ?? lastHand()) : null;
    keep();
    element.update(shown);
  }

  function nameCaller() {
    draft.caller = caller.value;
    keep();
  }

  function clear() {
    draft = blankDraft();
    keep();
    build();
  }

  async function add() {
    if (rules.bonus && draft.caller === null && emptied().length > 1) {
      nameCaller();
      caller.focus();
      throw new Error("More than one Nertz pile is empty. Say who called, for the bonus.");
    }
    const hand = { counts: fields.read(), caller: caller.value || null };
    focusFirstField(element); // now, since a game of one hand gets a new form before the reply
    setBusy(true);
    const added = await send(hand).finally(() => setBusy(false));
    if (added === null) return;
    clear();
    showStandings();
    if (added) toast("The hand is added. To correct it, open it under Hands.");
  }

  /** The new score may show before the reply comes, and the reply empties the form. */
  function setBusy(busy) {
    for (const input of element.querySelectorAll("input")) input.readOnly = busy;
    caller.disabled = busy;
  }

  /** False if another page had added this hand, and null if nobody has said whether it had. */
  async function send(hand, unlessSeen = true) {
    draft.after ??= lastHand();
    const here = addedHere.read() === draft.after;
    const seen = unlessSeen ? { last_hand: draft.after, added_here: here } : null;
    const id = unlessSeen ? draft.id : `${draft.id} anyway`;
    try {
      const made = await api("POST", `hands?match=${match}`, { ...hand, seen }, { id });
      addedHere.keep(made.id);
      lastAdded = made.id;
      return true;
    } catch (error) {
      if (error.twin) return (await isAnotherHand(error.twin, hand, rules)) && send(hand, false);
      if (error.status !== 409 || isOver(match)) throw error;
      draft.id = crypto.randomUUID();
      keep();
      throw new Error(ADDED_BEFORE, { cause: error });
    }
  }

  element.update = (now) => {
    shown = now;
    fields.fallBackOn(now.handed_in);
    waiting.textContent = waitingFor(now);
    const typed = (name) => pointsOf(fields.read()[names.indexOf(name)] ?? {}, rules);
    const others = now.handed_in.filter((sent) => typed(sent.player) !== pointsOf(sent, rules));
    const whose = listed(others.map(({ player }) => player));
    clash.textContent = whose && `What is typed here takes the place of what ${whose} sent.`;
    caller.value = draft.caller ?? (emptied().length === 1 ? emptied()[0].player : "");
    if (emptied().length > 0) caller.parentElement.hidden = false;
  };
  /** For a hand that goes on from a photo. Nothing may stay behind for the next. */
  element.handOver = () => {
    const typed = draft;
    if (Object.keys(typed.counts).length > 0 || typed.caller !== null) clear();
    return typed;
  };
  build();
  return element;
}
