// The one question that would do most to make the score sure, with the frames that answer it.

import { button } from "../lib/controls.js";
import { h, hint, row } from "../lib/dom.js";
import { isKeeper } from "../lib/state.js";
import { cardChip, clock, counted } from "../lib/words.js";
import { clipPlayer } from "./clip.js";
import { decide } from "./corrections.js";

const BEFORE_S = 1.2;
const AFTER_S = 1.2;
const DECISIONS = {
  play: ({ at }, player) => ({ kind: "credit", at, player }),
  nertz: ({ player }, left) => ({ kind: "nertz", player, left }),
  caller: (_, player) => ({ kind: "caller", player }),
};

/** Nothing is asked while the hand is being played. */
export const firstQuestion = (hand) => (hand?.counts ? hand.questions[0] : undefined);

export function asking(hand, question) {
  const { kind, card, t, spot } = question;
  const likely = question.answers.map(({ answer }) => answer);
  const names = hand.scores.map(({ player }) => player);
  const others = { play: [...names, null], nertz: neighbours(hand, question), caller: [] }[kind];
  const choice = (answer) =>
    button(
      String(answer ?? "Nobody"),
      () => decide(hand, DECISIONS[kind](question, answer)),
      likely.includes(answer) ? "main.once" : "small.once",
    );
  const answers = [...new Set([...likely, ...others])];
  if (kind === "nertz") answers.sort((a, b) => a - b);
  const more = hand.questions.length - 1;
  return [
    h("h2", {}, card ? ["Who played this ", cardChip(card), "?"] : question.text),
    isKeeper() ? row(answers.map(choice)) : hint("The host or a scorekeeper answers."),
    card &&
      (hand.has_video
        ? clipPlayer(hand, { start: t - BEFORE_S, stop: t + AFTER_S, spot })
        : hint(`It landed at ${clock(t - hand.span[0])}. The video is no longer kept.`)),
    more > 0 && hint(`Up to ${counted(more, "more question")} after this one.`),
  ];
}

function neighbours(hand, { kind, answers }) {
  if (kind !== "nertz") return [];
  const most = Math.max(hand.rules.nertz_size, ...Object.values(hand.rules.handicaps));
  return [-2, -1, 1, 2].map((by) => answers[0].answer + by).filter((n) => n >= 0 && n <= most);
}
