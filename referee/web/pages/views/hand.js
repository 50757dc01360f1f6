// One hand: its replay, its score, and the table's corrections.

import { get, post } from "../lib/api.js";
import { button, menu } from "../lib/controls.js";
import { download, h, hint, link, part, row, stack, twoColumns, warning } from "../lib/dom.js";
import { loader } from "../lib/loader.js";
import { isKeeper, state } from "../lib/state.js";
import { day, handName, playersOf, sentence, victory } from "../lib/words.js";
import { withdrawButton } from "../parts/call.js";
import { callerField, handScores, voidButton } from "../parts/corrections.js";
import { countPhoto } from "../parts/count.js";
import { feed } from "../parts/feed.js";
import { photoOfWatchedHand } from "../parts/photo_hand.js";
import { acceptButton, typeOverButton } from "../parts/recount.js";
import { replay } from "../parts/replay.js";
import { request } from "../parts/request.js";
import { reviewOf } from "../parts/review.js";
import { momentsOf } from "../parts/rulings.js";
import { reseatButton } from "../parts/seats.js";
import { openAt, openMoment } from "../parts/theater.js";
import { lastChange, undoButtons } from "../parts/undo.js";

export function handView(id) {
  let hand, player, wasBusy;
  const film = part("div.stack", (_, played) => played && (player = replay(hand)));
  const scores = part("section.foremost", (hand, players) => [
    h(
      "div.row.spread",
      {},
      h("h2", {}, `${handName(hand)}, ${day(hand.started)}`),
      link(
        "The match",
        hand.match === state.board.match?.id ? "#/score" : `#/score/${hand.match}`,
        "small",
      ),
    ),
    handScores(hand),
    isKeeper() && [
      hand.counts &&
        row(hand.scores.some(({ sure }) => !sure) && acceptButton(hand), typeOverButton(hand)),
      row(callerField(hand), voidButton(hand), reseatButton(hand, players)),
      row(hand.can_withdraw && withdrawButton(hand.id), undoButtons(hand)),
      lastChange(hand),
    ],
  ]);
  const [question, check] = [request(), photoOfWatchedHand()];
  const fate = part("p.status.foremost", (text) => text, { role: "status" });
  const count = part("div.afterwards", countPhoto);
  const plays = part("section.plays", (hand) => {
    const choose = (moment) => {
      player.jump(moment.t, moment.spot);
      openMoment(hand, moment);
    };
    return hand.plays.length > 0 && [h("h2", {}, "Plays"), feed(hand, momentsOf(hand), choose)];
  });
  const review = part("section.afterwards", (seen, names, span, table) =>
    reviewOf(seen, names, span, table, (t, spot) =>
      hand.finished ? player.jump(t, spot, true) : openAt(hand, t, spot),
    ),
  );
  const keeping = part("div.stack.afterwards", keepingOf);
  const judged = part("section.ruling.foremost", judgedOf);
  const loading = loader(load);
  const aside = [fate, judged, question, scores, check, plays, keeping];
  const columns = twoColumns([film, review, count], aside);
  const view = stack(loading, columns);

  async function load() {
    const latest = await get(`hands/${id}`);
    const match = await get(`matches/${latest.match}`);
    const seen = latest.plays.length > 0 && (await get(`hands/${id}/review`));
    hand = latest;
    columns.className = hand.plays.length || hand.has_photo ? "columns" : "narrow";
    film.show([hand.finished, hand.has_video, hand.withheld], hand.plays.length > 0);
    player?.update(hand);
    scores.show(hand, Object.keys(match.totals), state.me);
    if (seen) review.show(seen, playersOf(hand), hand.span, hand.table);
    fate.show(match.over && !match.imported && !match.tally ? victory(match) : "");
    question.update(hand.counts && hand.questions.length ? { hand } : {});
    check.update(hand, match);
    count.show(hand);
    plays.show(hand);
    showKeeping();
  }

  function showKeeping() {
    if (!hand) return;
    const judging = state.board.judging[id];
    const busy = typeof judging === "number";
    const secret = hand.scores.some(({ points }) => points === null);
    keeping.show(!secret && hand.id, hand.has_video, hand.finished, busy);
    judged.show(judging, hand.changed_verdicts);
    if (busy && !wasBusy) judged.scrollIntoView({ block: "nearest" });
    wasBusy = busy;
  }

  view.update = (board) => {
    loading.update(board);
    showKeeping();
  };
  return view;
}

/** `judging` is the share that is done, or what failed. */
function judgedOf(judging, changes) {
  if (typeof judging === "number") {
    const bar = h("progress", { value: judging });
    return h("label.field", {}, "Judging it again; your rulings are kept.", bar);
  }
  if (judging) return warning(sentence(judging));
  const lines = changes?.length ? changes : ["No verdict changed."];
  return changes && [h("h2", {}, "This hand was judged again"), lines.map((l) => h("p", {}, l))];
}

function keepingOf(id, hasVideo, finished, busy) {
  if (!id) return null;
  const again = () => post(`hands/${id}/judge`);
  return row(
    menu(
      download("Save this hand as a file", `/api/hands/${id}/export`),
      hasVideo && finished && isKeeper() && !busy && button("Judge it again", again),
      hasVideo &&
        isKeeper() &&
        hint("The file holds the video and your corrections, and stays on your disk."),
    ),
  );
}
