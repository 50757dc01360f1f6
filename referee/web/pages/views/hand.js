// One hand: its replay, its score, and the table's corrections.

import { get, post } from "../lib/api.js";
import { button, menu } from "../lib/controls.js";
import { download, h, hint, link, part, row } from "../lib/dom.js";
import { loader } from "../lib/loader.js";
import { isKeeper, state } from "../lib/state.js";
import { day, handName, nameOf, sentence, victory } from "../lib/words.js";
import { withdrawButton } from "../parts/call.js";
import { callerField, handScores, voidButton } from "../parts/corrections.js";
import { countPhoto } from "../parts/count.js";
import { feed } from "../parts/feed.js";
import { photoHand } from "../parts/photo_hand.js";
import { asking, firstQuestion } from "../parts/questions.js";
import { replay } from "../parts/replay.js";
import { reviewOf } from "../parts/review.js";
import { momentsOf, openRuling } from "../parts/rulings.js";
import { reseatButton } from "../parts/seats.js";
import { lastChange, undoButtons } from "../parts/undo.js";

export function handView(id) {
  let hand, player;
  const film = part("div.stack", (_, played) => played && (player = replay(hand)));
  const scores = part("section.foremost", (hand, players) => [
    h(
      "div.row.spread",
      {},
      h("h2", {}, `${handName(hand)}, ${day(hand.started)}`),
      link("The match", `#/score/${hand.match}`, "small"),
    ),
    handScores(hand),
    isKeeper() && [
      row(callerField(hand), voidButton(hand), reseatButton(hand, players)),
      row(hand.can_withdraw && withdrawButton(hand.id), undoButtons(hand)),
      lastChange(hand),
    ],
  ]);
  const question = part("section.ruling.foremost", (first) => first && asking(hand, first));
  const fate = part("p.status.foremost", (text) => text, { role: "status" });
  let checking;
  const check = part("section", (match, names, rules) => {
    checking = match && photoHand(match, names, rules, null, id);
    return checking;
  });
  const count = part("div.afterwards", countPhoto);
  const plays = part("section.plays", (hand) => {
    const choose = (moment) => {
      player.jump(moment.t);
      openRuling(hand, moment);
    };
    return hand.plays.length > 0 && [h("h2", {}, "Plays"), feed(hand, momentsOf(hand), choose)];
  });
  const review = part("section.afterwards", (seen, names, span) =>
    reviewOf(seen, names, span, (t) => {
      player.jump(t);
      player.scrollIntoView({ block: "nearest" });
    }),
  );
  const keeping = part("div.stack.afterwards", keepingOf);
  const loading = loader(load);
  const columns = h(
    "div.columns",
    {},
    h("div.stack", {}, film, review, count),
    h("div.stack", {}, fate, question, scores, check, plays, keeping),
  );

  const view = h("div.stack", {}, loading, columns);

  async function load() {
    const latest = await get(`hands/${id}`);
    const match = await get(`matches/${latest.match}`);
    const seen = latest.plays.length > 0 && (await get(`hands/${id}/review`));
    hand = latest;
    columns.className = hand.plays.length || hand.has_photo ? "columns" : "narrow";
    film.show(hand.finished && hand.has_video, hand.plays.length > 0);
    player?.update(hand);
    scores.show(hand, Object.keys(match.totals), state.board.hide_nertz);
    if (seen)
      review.show(
        seen,
        hand.scores.map((score) => score.player),
        hand.span,
      );
    fate.show(match.over && !match.imported && !match.tally ? victory(match) : "");
    question.show(firstQuestion(hand));
    const names = match.roster.map(nameOf);
    const unsure = hand.counts && hand.plays.length > 0 && hand.scores.some(({ sure }) => !sure);
    const same = names.toSorted().join() === hand.seats.toSorted().join();
    check.show(isKeeper() && unsure && same && match.id, names, match.rules);
    if (checking) checking.update(state);
    count.show(hand);
    plays.show(hand);
    showKeeping();
  }

  function showKeeping() {
    if (hand) keeping.show(hand.id, hand.has_video, hand.finished, state.board.judging[id]);
  }

  view.update = (board) => {
    loading.update(board);
    showKeeping();
  };
  return view;
}

function keepingOf(id, hasVideo, finished, judging) {
  const busy = typeof judging === "number";
  const again = () => post(`hands/${id}/judge`);
  return [
    row(
      menu(
        download("Save this hand as a file", `/api/hands/${id}/export`),
        hasVideo && finished && isKeeper() && !busy && button("Judge it again", again),
        hasVideo &&
          isKeeper() &&
          hint("The file holds the video and your corrections, and stays on your disk."),
      ),
    ),
    busy &&
      h(
        "label.field",
        {},
        "Judging it again; your rulings are kept.",
        h("progress", { value: judging }),
      ),
    typeof judging === "string" && h("p.warning", {}, sentence(judging)),
  ];
}
