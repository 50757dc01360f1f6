// A hand's score, and the ways to correct it.

import { post } from "../lib/api.js";
import {
  askFirst,
  button,
  closeDialogs,
  dialog,
  form,
  number,
  saving,
  showSaved,
  submit,
  toast,
} from "../lib/controls.js";
import { field, grid, h, hint, namedRows, row, select } from "../lib/dom.js";
import { isKeeper, state } from "../lib/state.js";
import { counted, listed, own, plain, sentence, signed, tag } from "../lib/words.js";

export async function decide(hand, ...decisions) {
  await post(`hands/${hand.id}/decisions`, decisions);
  closeDialogs();
  toast("Saved.");
}

const recount = ({ player, center, nertz_left, kings }) => ({
  kind: "recount",
  player,
  center,
  nertz_left,
  kings,
});

/** With `totals`, the match's standings are shown beside it. */
export function handScores(hand, totals) {
  const over = hand.counts || hand.void;
  const secret = state.board.hide_nertz && !over && !hand.finished;
  const line = (score) => {
    const figure = (value, what) =>
      isKeeper() && over
        ? button(String(value), () => correct(hand, score), "figure", {
            "aria-label": `Correct ${score.player}'s ${what}`,
          })
        : value;
    return [
      [
        score.player,
        hand.call?.by === score.player && tag("called"),
        hand.rules.king_bonus > 0 && score.kings > 0 && tag(counted(score.kings, "king"), "quiet"),
        over && !score.sure && tag(`unsure, ${Math.floor(100 * score.probability)}%`, "bad"),
      ],
      figure(score.center, "center cards"),
      secret ? "?" : figure(score.nertz_left, "Nertz cards"),
      h(totals ? "span" : "span.points", {}, secret ? "?" : signed(score.points)),
      ...(totals ? [h("span.points", {}, plain(own(totals, score.player) ?? 0))] : []),
    ];
  };
  const headings = ["Player", "Center", "Nertz left", "Hand", ...(totals ? ["Total"] : [])];
  return [
    grid(headings, hand.scores.map(line), `scores.${namedRows(hand.seats)}`),
    hand.void && hint("This hand doesn't count."),
    hand.after_end &&
      !hand.void &&
      hint("The match had been won before this hand, so it adds nothing."),
    over && remarks(hand),
    hand.unplaced.map((text) => h("p.warning", {}, `No longer fits the hand: ${text}.`)),
  ];
}

/** Each is said once, for all whom it concerns. Those that are put as questions are left out. */
function remarks(hand) {
  const asked = hand.questions.map(({ remark }) => remark);
  const linesOf = (score) => [
    ...score.remarks.filter((line) => !asked.includes(line)),
    ...(score.forfeit ? [`${score.forfeit} off for fouls`] : []),
  ];
  const said = (line) => {
    const scores = hand.scores.filter((score) => linesOf(score).includes(line));
    const names = listed(scores.map(({ player }) => player));
    const tone = scores.every(({ sure }) => sure) ? "faint" : "warning";
    return h(`p.${tone}`, {}, `${names}: ${sentence(line)}`);
  };
  const confirm = (score) =>
    button(`${score.player} is right`, () => decide(hand, recount(score)), "small.once", {
      "aria-label": `Confirm ${score.player}'s count`,
    });
  const unsure = hand.scores.filter(({ sure }) => !sure);
  return [
    [...new Set(hand.scores.flatMap(linesOf))].map(said),
    isKeeper() && unsure.length > 0 && row(unsure.map(confirm)),
  ];
}

function correct(hand, score) {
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
  const saved = () => {
    const counts = Object.entries(inputs).map(([key, input]) => [key, input.valueAsNumber]);
    const count = { ...recount(score), ...Object.fromEntries(counts) };
    count.kings = Math.min(count.kings, inputs.kings ? Infinity : Math.min(count.center, 4));
    const uncalled = called && count.nertz_left > 0 && count.nertz_left !== score.nertz_left;
    return decide(hand, count, ...(uncalled ? [{ kind: "caller", player: null }] : []));
  };
  dialog(`${score.player}'s cards`, () =>
    form(
      saved,
      stepper("center", "In the center"),
      stepper("nertz_left", "Left in the Nertz pile"),
      hand.rules.king_bonus > 0 && stepper("kings", "Kings played"),
      called &&
        hint(`${score.player} called. With Nertz cards left, the hand will have no caller.`),
      submit("Save"),
    ),
  );
}

export function callerChoice(names, chosen, attributes) {
  const options = [["", "Nobody"], ...names.map((name) => [name, name])];
  return select(options, chosen ?? "", { "aria-label": "Who called", ...attributes });
}

/** To name the caller is evidence against the camera's count, but can't outweigh a typed one. */
export function callerField(hand) {
  const onchange = saving(async (choice) => {
    const caller = { kind: "caller", player: choice.value || null };
    const score = hand.scores.find(({ player }) => player === caller.player);
    const typed = score?.probability === 1 || !hand.plays.length;
    if (!score?.nertz_left || !typed || hand.fouls.some(({ kind }) => kind === "false-call"))
      return decide(hand, caller);
    showSaved(choice);
    askFirst(
      "Change both",
      `A caller has no Nertz cards left, and ${score.player} has ${score.nertz_left}. ` +
        `Make that 0, and ${score.player} the caller?`,
      () => decide(hand, { ...recount(score), nertz_left: 0 }, caller),
    );
  });
  const names = hand.scores.map((score) => score.player);
  return field("Who called", callerChoice(names, hand.call?.by, { onchange }));
}

export function voidButton(hand) {
  const toggle = () => decide(hand, { kind: "void", void: !hand.void });
  return button(hand.void ? "Count this hand" : "Don't count this hand", toggle, "once");
}
