// The one request that would do most to make the score sure.

import { get } from "../lib/api.js";
import { askFirst, button, form, number, submit, toast } from "../lib/controls.js";
import { h, hint, row } from "../lib/dom.js";
import { isKeeper } from "../lib/state.js";
import { counted } from "../lib/words.js";
import { decide } from "./corrections.js";
import { undoButtons } from "./undo.js";

const DECK_SIZE = 52;
const LIKELY = 0.2;
const DECISIONS = {
  center: ({ player }, center) => ({ kind: "center", player, center }),
  nertz: ({ player }, left) => ({ kind: "nertz", player, left }),
  caller: (_, player) => ({ kind: "caller", player }),
};

/** Nothing is asked while the hand is being played. */
export const firstQuestion = (hand) => (hand?.counts ? hand.questions[0] : undefined);

export function asking(hand, question) {
  const give = async (answer) => {
    await decide(hand, DECISIONS[question.kind](question, answer));
    const now = await get(`hands/${hand.id}`);
    if (now.undo) toast(`Saved ${now.undo.what}. `, "", undoButtons({ ...now, redo: null }));
  };
  const more = hand.questions.length - 1;
  return [
    h("h2", {}, question.text),
    isKeeper() ? choices(hand, question, give) : hint("The host or a scorekeeper answers."),
    more > 0 && hint(`About ${counted(more, "more question")} after this one.`),
  ];
}

function choices(hand, { kind, answers }, give) {
  const choice = (answer) => button(String(answer), () => give(answer), "main.once");
  if (kind === "caller") return row(answers.map(({ answer }) => choice(answer)));
  const sizes = [hand.rules.nertz_size, ...Object.values(hand.rules.handicaps)];
  const most = kind === "nertz" ? Math.max(...sizes) : DECK_SIZE;
  const guess = answers[0].answer;
  const likely = answers.filter(({ probability }) => probability > LIKELY).map((a) => a.answer);
  const near = [...new Set([-2, -1, 0, 1, 2].map((by) => guess + by).concat(likely))];
  const other = number("", { max: most, required: true, "aria-label": "Another number" });
  const typed = () => {
    const cards = other.valueAsNumber;
    if (near.includes(cards) || answers[0].probability < 0.5) return give(cards);
    askFirst(`Save ${cards}`, `The camera saw about ${guess}. Is ${cards} right?`, () => give(cards));
  };
  const offered = near.filter((n) => n >= 0 && n <= most).sort((a, b) => a - b);
  return [row(offered.map(choice)), form(typed, row("Another number", other, submit("Answer")))];
}
