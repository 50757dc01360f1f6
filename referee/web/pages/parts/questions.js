// The one request that would do most to make the score sure.

import { button, form, number, submit } from "../lib/controls.js";
import { h, hint, row } from "../lib/dom.js";
import { isKeeper } from "../lib/state.js";
import { counted } from "../lib/words.js";
import { decide } from "./corrections.js";

const DECK_SIZE = 52;
const DECISIONS = {
  center: ({ player }, center) => ({ kind: "center", player, center }),
  nertz: ({ player }, left) => ({ kind: "nertz", player, left }),
  caller: (_, player) => ({ kind: "caller", player }),
};

/** Nothing is asked while the hand is being played. */
export const firstQuestion = (hand) => (hand?.counts ? hand.questions[0] : undefined);

export function asking(hand, question) {
  const give = (answer) => decide(hand, DECISIONS[question.kind](question, answer));
  const more = hand.questions.length - 1;
  return [
    h("h2", {}, question.text),
    isKeeper() ? choices(hand, question, give) : hint("The host or a scorekeeper answers."),
    more > 0 && hint(`About ${counted(more, "more question")} after this one.`),
  ];
}

/** The numbers all look alike, so that nobody takes the referee's guess in place of counting. */
function choices(hand, { kind, answers }, give) {
  const choice = (answer) => button(String(answer), () => give(answer), "main.once");
  if (kind === "caller") return row(answers.map(({ answer }) => choice(answer)));
  const sizes = [hand.rules.nertz_size, ...Object.values(hand.rules.handicaps)];
  const most = kind === "nertz" ? Math.max(...sizes) : DECK_SIZE;
  const near = [-2, -1, 0, 1, 2].map((by) => answers[0].answer + by);
  const other = number("", { max: most, required: true, "aria-label": "Another number" });
  return [
    row(near.filter((n) => n >= 0 && n <= most).map(choice)),
    form(() => give(other.valueAsNumber), row("Another number", other, submit("Save"))),
  ];
}
