// Accepting a hand's counts, or typing over them.

import { get } from "../lib/api.js";
import { button, formDialog, number, submit } from "../lib/controls.js";
import { field, h, hint, row } from "../lib/dom.js";
import { listed } from "../lib/words.js";
import { countFields } from "./count_fields.js";
import { callerChoice, decide, recount } from "./decide.js";
import { offerUndo } from "./undo.js";

const FIGURES = ["center", "nertz_left", "kings"];

/** It sends the figures that are on the screen, so that nothing else can be accepted. */
export function acceptButton(hand) {
  const caller = hand.scores.find(({ player }) => player === hand.call?.by);
  const bonus = hand.rules.bonus > 0 && !caller?.nertz_left;
  const said = bonus ? [{ kind: "caller", player: caller?.player ?? null }] : [];
  const accept = () =>
    decide(hand, ...hand.scores.map(recount), ...said).then(() => offerUndo(hand.id));
  return button("They're all right", accept, "accept.once");
}

export const typeOverButton = (hand) => button("Type the counts", () => typeOver(hand, hand.scores));

export function typeOver(hand, scores) {
  const names = scores.map(({ player }) => player);
  const net = scores.some(({ center }) => center === null);
  const caller = callerChoice(names, hand.call?.by);
  const follow = () => {
    const empty = fields.read().filter(({ nertz_left: left }) => left === 0);
    const still = empty.some(({ player }) => player === caller.value);
    if (!still) caller.value = empty.length === 1 ? empty[0].player : "";
  };
  const fields = countFields(names, hand.rules, net, {}, follow);
  fields.write(scores);
  /** A figure that was left alone here may have been answered on another page meanwhile. */
  async function catchUp() {
    const latest = (await get(`hands/${hand.id}`)).scores;
    const [before, typed] = [scores, fields.read()];
    scores = names.map((name) => latest.find(({ player }) => player === name));
    if (scores.includes(undefined)) throw new Error("The players have changed. Close this form.");
    const moved = (n) => FIGURES.filter((key) => scores[n][key] !== before[n][key]);
    const others = names.filter((_, n) => moved(n).length > 0);
    if (!others.length) return;
    const untouched = (n) => moved(n).filter((key) => typed[n][key] === before[n][key]);
    const newer = (n) => Object.fromEntries(untouched(n).map((key) => [key, scores[n][key]]));
    fields.write(typed.map((count, n) => ({ ...count, ...newer(n) })));
    throw new Error(`The count of ${listed(others)} has changed meanwhile. Look, and save again.`);
  }

  const save = async () => {
    if (!net) await catchUp();
    const counts = fields.read();
    const changed = counts.filter(({ points }, n) => points !== scores[n].points);
    if (net) return changed.length && decide(hand, ...changed);
    return decide(hand, ...counts, { kind: "caller", player: caller.value || null });
  };
  formDialog(
    net ? "The points" : "The counts",
    { save },
    fields,
    !net && hint("All of these are taken as counted, also those that you leave as they are."),
    row(!net && field("Who called", caller), submit("Save")),
  );
}

/** `open` are the topics that this page may give. */
export function correct(hand, score, open) {
  const [inputs, called] = [{}, hand.call?.by === score.player];
  const stepper = (key, label) => {
    const input = (inputs[key] = number(score[key], {
      max: 52,
      required: true,
      "aria-label": label,
    }));
    const step = (sign, by, word) =>
      button(sign, () => input.stepUp(by), "figure", { "aria-label": `${label}: one ${word}` });
    return h("div.row.spread", {}, label, row(step("−", -1, "fewer"), input, step("+", 1, "more")));
  };
  const save = () => {
    const counts = Object.entries(inputs).map(([key, input]) => [key, input.valueAsNumber]);
    const count = { ...recount(score), ...Object.fromEntries(counts) };
    const { player, center, nertz_left: left } = count;
    if (!open.includes("nertz")) return decide(hand, { kind: "center", player, center });
    if (!open.includes("center")) return decide(hand, { kind: "nertz", player, left });
    count.kings = Math.min(count.kings, inputs.kings ? Infinity : Math.min(count.center, 4));
    const uncalled = called && count.nertz_left > 0 && count.nertz_left !== score.nertz_left;
    return decide(hand, count, ...(uncalled ? [{ kind: "caller", player: null }] : []));
  };
  formDialog(
    `${score.player}'s cards`,
    { save },
    open.includes("center") && stepper("center", "In the center"),
    open.includes("nertz") && stepper("nertz_left", "Left in the Nertz pile"),
    hand.rules.king_bonus > 0 && open.length > 1 && stepper("kings", "Kings played"),
    called && hint(`${score.player} called. With Nertz cards left, the hand will have no caller.`),
    submit("Save"),
  );
}
