// What the table is told aloud: the start, who was first, the call, the scores and the request.

import { pause } from "../lib/api.js";
import { button, toast } from "../lib/controls.js";
import { state } from "../lib/state.js";
import { holdsStream } from "../lib/stream.js";
import { say } from "../lib/voice.js";
import { answerLine, cardName, deals, headline, listed, ranked, victory } from "../lib/words.js";
import { requestInWords, requestOf } from "./request.js";
import { awaitsRuling } from "./rulings.js";

const BEAT_MS = 1000;
const SETTLED_MS = 1500; // a fresh call or score may still be revised

const announce = (text) => holdsStream() && say(text); // or each tab would say it
const spoken = (points) => (points < 0 ? `minus ${-points}` : points);
const scores = (points) =>
  ranked(points)
    .map(([name, n]) => `${name} ${spoken(n)}`)
    .join(", ");

export function countdownButton() {
  const run = async () => {
    say(deals(state.board.match));
    while (speechSynthesis.speaking) await pause(BEAT_MS / 10);
    for (const word of ["Three", "Two", "One", "Go!"]) {
      say(word);
      toast(word);
      await pause(BEAT_MS);
    }
  };
  return button("Count us in", run);
}

function verdict(moment) {
  const more = moment.type === "play" ? ` ${answerLine(moment)}` : "";
  return `The ${cardName(moment.card)}: ${headline(moment)}.${more}`;
}

/** They are final, and so are said at once. While the table asks, only the answer is. */
function verdicts(hand, quarrel) {
  const open = hand?.races.filter((race) => awaitsRuling(hand, race)) ?? [];
  const news = new Map(
    open.map((race) => [`race ${hand.id} ${race.pile} ${race.card}`, !quarrel && verdict(race)]),
  );
  const answer = quarrel?.landings[quarrel.shown];
  return answer ? news.set(`quarrel ${quarrel.id} ${quarrel.shown}`, verdict(answer)) : news;
}

/** All else that there is to say of a board, each under a key that says what it is about. */
function lines(board) {
  const { match, hand } = board;
  const news = new Map();
  const asked = (hand?.counts || match?.decider) && requestOf(board);
  const request = asked && requestInWords(asked);
  if (hand?.call && hand.plays.length && !hand.void)
    news.set(`call ${hand.id}`, `Nertz${hand.call.by ? `, by ${hand.call.by}` : ""}!`);
  const last = match?.hands.findLast(({ counts, after_end }) => counts && !after_end);
  if (last) {
    const doubt = last.unsure.length && !request ? ` Please check ${listed(last.unsure)}.` : "";
    const totals = match.tally ? "" : ` In all: ${scores(last.totals)}.`;
    const text = `This hand: ${scores(last.points)}.${doubt}${match.played > 1 ? totals : ""}`;
    news.set(`hand ${last.id} ${scores(last.points)}`, text);
  }
  if (match?.over) news.set(`win ${match.id} ${match.winners}`, victory(match));
  if (request) news.set(`request ${asked.question?.hand ?? hand?.id} ${request}`, request);
  return news;
}

/** Returns a function that takes each board. What was so when the page opened is not news. */
export function announcer() {
  const said = new Set();
  let latest, table;
  return (board, onTv) => {
    const before = latest;
    latest = lines(board);
    const arrived = !before || board.table !== table;
    table = board.table;
    for (const [key, text] of verdicts(board.hand, onTv ? board.filmedQuarrel : board.quarrel)) {
      if (!(arrived || said.has(key))) announce(text);
      said.add(key);
    }
    for (const key of latest.keys()) {
      if (arrived) said.add(key);
      if (said.has(key) || before.has(key)) continue;
      setTimeout(() => {
        if (said.has(key) || !latest.has(key)) return;
        said.add(key);
        announce(latest.get(key));
      }, SETTLED_MS);
    }
  };
}
