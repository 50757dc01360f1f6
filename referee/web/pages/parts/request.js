// The one thing that the table is asked for, if anything.

import { button, toast } from "../lib/controls.js";
import { h, hint, link, part, row } from "../lib/dom.js";
import { isKeeper, state } from "../lib/state.js";
import { cardChip, handName, headline, subline } from "../lib/words.js";
import { finishButton } from "./amend.js";
import { hasJustDecided } from "./decide.js";
import { asking } from "./questions.js";
import { awaitsRuling, momentsOf, rulingChoices, TO_RULE } from "./rulings.js";
import { openMoment } from "./theater.js";

// A tap this soon was meant for what was there before. Whoever did not answer it notices later.
const UNSEEN_MS = { here: 700, elsewhere: 2500 };

/** Who sits where comes first, then a count that decides the match, other counts, and rulings. */
export function requestOf({ match, hand, camera }) {
  if (match?.seats_guessed && camera && !camera.needs_table) return { seats: true };
  if (match?.decider) return { question: match.decider.question, decider: match.decider };
  if (hand?.counts && hand.questions.length) return { question: hand.questions[0] };
  if (!hand || hand.void || hand.accepted) return null;
  const moment = momentsOf(hand).findLast((moment) => awaitsRuling(hand, moment));
  return moment ? { moment } : null;
}

export function requestInWords({ seats, question, moment }) {
  if (seats) return "Who sits where?";
  return moment ? `${headline(moment)}. ${TO_RULE[moment.type]}` : question?.text;
}

/** Its `update` takes a match, a hand and a camera, any of which may be missing. */
export function request() {
  let now, asked, about, change, timer;
  const element = part("section.ruling.request.foremost", () => asked && contentOf(asked, now));
  element.update = (given) => {
    [now, asked] = [given, requestOf(given)];
    const words = asked && requestInWords(asked);
    if (words !== about && about !== undefined) {
      const elsewhere = about && !hasJustDecided();
      if (elsewhere && now.hand?.undo && now.hand.undo.id !== change) toast(`Saved ${now.hand.undo.what}.`);
      element.inert = true;
      clearTimeout(timer);
      timer = setTimeout(() => (element.inert = false), UNSEEN_MS[elsewhere ? "elsewhere" : "here"]);
    }
    [about, change] = [words, now.hand?.undo?.id];
    // A count's odds waver while the camera watches, which must not empty a half-typed answer.
    const same = (key, value) => (key === "probability" ? value >= 0.5 : value);
    element.show(JSON.stringify(asked, same), now.hand?.id, state.me);
  };
  return element;
}

function contentOf({ seats, question, decider, moment }, { match, hand }) {
  if (seats) return [h("p.asked", {}, "Who sits where?"), row(link("Show the seats", "#/table"))];
  if (moment) return toRuleOn(hand, moment);
  if (!decider) return asking(question);
  const where = handName(match.hands.find(({ id }) => id === decider.hand)).toLowerCase();
  return [
    hint(`The match depends on ${decider.player}'s score in ${where}.`),
    question && asking(question),
    row(
      link(`Open ${where}`, `#/hand/${decider.hand}`, question ? "" : "main"),
      isKeeper() && finishButton(match),
    ),
  ];
}

const toRuleOn = (hand, moment) => [
  h("p.verdict", {}, cardChip(moment.card), ` ${headline(moment)}. ${subline(moment)}`),
  hand.has_video &&
    row(button("Watch the replay", () => openMoment(state.board.filmedHand, moment))),
  rulingChoices(hand, moment),
];

/** What was left unanswered, as links. `shown` is the hand that is on the screen. */
export function leftForLater(match, shown, pendingBefore) {
  const open = match.hands.filter(
    ({ id, counts, after_end: late, unsure }) => counts && !late && unsure.length && id !== shown,
  );
  const links = [
    pendingBefore && link("The last match", `#/score/${pendingBefore}`, "small"),
    ...open.map((hand) => link(handName(hand), `#/hand/${hand.id}`, "small")),
  ].filter(Boolean);
  return links.length > 0 && row(hint("Still to check, when you like:"), links);
}
