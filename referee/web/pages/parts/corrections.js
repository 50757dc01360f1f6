// A hand's score, and the ways to correct it.

import { post } from "../lib/api.js";
import { attempt, button, dialog, form, number, submit, toast } from "../lib/controls.js";
import { field, grid, h, hint, row, select } from "../lib/dom.js";
import { isKeeper } from "../lib/state.js";
import { own, plain, sentence, signed, tag } from "../lib/words.js";

export async function decide(hand, ...decisions) {
  await post(`hands/${hand.id}/decisions`, decisions);
  document.querySelectorAll("dialog").forEach((box) => box.close());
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
        over && !score.sure && tag("unsure", "bad"),
      ],
      figure(score.center, "center cards"),
      figure(score.nertz_left, "Nertz cards"),
      h(totals ? "span" : "span.points", {}, signed(score.points)),
      ...(totals ? [h("span.points", {}, plain(own(totals, score.player) ?? 0))] : []),
    ];
  };
  const headings = ["Player", "Center", "Nertz left", "Hand", ...(totals ? ["Total"] : [])];
  return [
    grid(headings, hand.scores.map(line), "scores"),
    hand.void && h("p.faint", {}, "This hand doesn't count."),
    over && hand.scores.map((score) => remarks(hand, score)),
    hand.unplaced.map((text) => h("p.warning", {}, `No longer fits the hand: ${text}.`)),
  ];
}

function remarks(hand, score) {
  const lines = [...score.remarks, ...(score.forfeit ? [`${score.forfeit} off for fouls`] : [])];
  const confirm = () => decide(hand, recount(score));
  return (
    lines.length > 0 &&
    h(
      `p.${score.sure ? "faint" : "warning"}`,
      {},
      `${score.player}: ${lines.map(sentence).join(" ")} `,
      !score.sure &&
        isKeeper() &&
        button("It's right", confirm, "small", { "aria-label": `Confirm ${score.player}'s count` }),
    )
  );
}

function correct(hand, score) {
  const inputs = {};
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
    return decide(hand, { ...recount(score), kings: 0, ...Object.fromEntries(counts) });
  };
  dialog(`${score.player}'s cards`, () =>
    form(
      saved,
      stepper("center", "In the center"),
      stepper("nertz_left", "Left in the Nertz pile"),
      hand.rules.king_bonus > 0 && stepper("kings", "Kings played"),
      submit("Save"),
    ),
  );
}

export function callerChoice(names, chosen, attributes) {
  const options = [["", "Nobody"], ...names.map((name) => [name, name])];
  return select(options, chosen ?? "", { "aria-label": "Who called", ...attributes });
}

export const undoButton = (hand) =>
  isKeeper() && hand.can_undo && button("Undo", () => post(`hands/${hand.id}/undo`));

export function handCorrections(hand) {
  if (!isKeeper()) return null;
  const onchange = attempt(({ target }) =>
    decide(hand, { kind: "caller", player: target.value || null }),
  );
  const names = hand.scores.map((score) => score.player);
  const caller = hand.scores.find((score) => score.player === hand.call?.by);
  const toggle = () => decide(hand, { kind: "void", void: !hand.void });
  return row(
    field("Who called", callerChoice(names, hand.call?.by, { onchange })),
    button(hand.void ? "Count this hand" : "Don't count this hand", toggle),
    undoButton(hand),
    hand.rules.bonus > 0 &&
      caller?.nertz_left > 0 &&
      hint("With Nertz cards left, a caller gets no bonus."),
  );
}
