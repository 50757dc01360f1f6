// A hand's score, and the ways to correct it.

import { askFirst, button, saving, showSaved } from "../lib/controls.js";
import { field, grid, h, hint, link, namedRows, warning } from "../lib/dom.js";
import { isKeeper, isOwn } from "../lib/state.js";
import {
  counted,
  goalOf,
  listed,
  own,
  plain,
  playersOf,
  sentence,
  signed,
  tag,
  tie,
} from "../lib/words.js";
import { callerChoice, decide, recount } from "./decide.js";
import { correct, typeOver } from "./recount.js";
import { standingsGrid } from "./standings.js";

/** With `totals`, the match's standings are shown beside it. */
export function handScores(hand, totals) {
  const over = hand.counts || hand.void;
  const line = (score) => {
    const theirs = isOwn(score.player) ? score.open_to_player : [];
    const open = !over ? [] : isKeeper() ? ["center", "nertz"] : theirs;
    const [net, secret] = [score.center === null, score.points === null];
    const change = () => (net ? typeOver(hand, [score]) : correct(hand, score, open));
    const figure = (value, topic, what) =>
      open.includes(topic)
        ? button(String(value), change, "figure", {
            "aria-label": `Correct ${score.player}'s ${what}`,
          })
        : value;
    const sum = secret ? "?" : signed(score.points);
    const points = net ? figure(sum, "center", "points") : sum;
    return [
      [
        score.player,
        hand.call?.by === score.player && tag("called"),
        hand.rules.king_bonus > 0 && score.kings > 0 && tag(counted(score.kings, "king"), "quiet"),
        over && !score.sure && tag("check", "bad"),
      ],
      net ? "–" : figure(score.center, "center", "center cards"),
      net ? "–" : secret ? "?" : figure(score.nertz_left, "nertz", "Nertz cards"),
      h(totals ? "span" : "span.points", {}, points),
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
    hand.unplaced.map((text) => warning(`No longer fits the hand: ${text}.`)),
  ];
}

/** The same under its `title`, with where that leaves the match. */
export const handInMatch = (title, hand, match) => [
  h("h2", {}, title, goalOf(match)),
  handScores(hand, !match.tally && match.totals),
  match.tally && standingsGrid(match),
  match.level.length > 0 && hand.counts && h("p", {}, tie(match)),
];

export const replayLink = ({ id }) =>
  link(isKeeper() ? "Replay and correct" : "Replay", `#/hand/${id}`);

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
  return [...new Set(hand.scores.flatMap(linesOf))].map(said);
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
  return field("Who called", callerChoice(playersOf(hand), hand.call?.by, { onchange }));
}

export function voidButton(hand) {
  const toggle = () => decide(hand, { kind: "void", void: !hand.void });
  return button(hand.void ? "Count this hand" : "Don't count this hand", toggle, "once");
}
