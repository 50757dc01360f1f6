// One hand: its replay, its score, and the table's corrections.

import { get, post } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { download, fill, h, hint, link, panel, part, row } from "../lib/dom.js";
import { isKeeper } from "../lib/state.js";
import { day, sentence } from "../lib/words.js";
import { handCorrections, handScores } from "../parts/corrections.js";
import { countPhoto } from "../parts/count.js";
import { feed } from "../parts/feed.js";
import { replay } from "../parts/replay.js";
import { momentsOf, openRuling } from "../parts/rulings.js";

export function handView(id) {
  let hand, revision, player;
  const film = part("div.stack", (_, played) => played && (player = replay(hand)));
  const scores = part("section", (hand, number) => [
    h(
      "div.row.spread",
      {},
      h("h2", {}, `Hand ${number}, ${day(hand.started)}`),
      link("The match", `#/score/${hand.match}`, "small"),
    ),
    handScores(hand),
    handCorrections(hand),
  ]);
  const count = part("div.afterwards", countPhoto);
  const plays = part("section.plays", (hand) => {
    const choose = (moment) => {
      player.jump(moment.t);
      openRuling(hand, moment);
    };
    return hand.plays.length > 0 && [h("h2", {}, "Plays"), feed(hand, momentsOf(hand), choose)];
  });
  const keeping = part("div", keepingOf);
  const view = h(
    "div.columns",
    {},
    h("div.stack", {}, film, count),
    h("div.stack", {}, scores, plays, keeping),
  );

  async function load() {
    hand = await get(`hands/${id}`);
    const match = await get(`matches/${hand.match}`);
    view.className = hand.plays.length || hand.has_photo ? "columns" : "narrow";
    film.show(hand.finished && hand.has_video, hand.plays.length > 0);
    player?.update(hand);
    scores.show(hand, match.hands.findIndex((row) => row.id === hand.id) + 1);
    count.show(hand);
    plays.show(hand);
  }

  view.update = async (board) => {
    const stale = revision !== board.revision;
    revision = board.revision;
    if (stale) await load().catch((error) => fill(view, hint(error.message)));
    if (hand) keeping.show(hand.id, hand.has_video, hand.finished, board.judging[id]);
  };
  return view;
}

function keepingOf(id, hasVideo, finished, judging) {
  const busy = typeof judging === "number";
  return panel(
    "Keep it",
    row(
      download("Save this hand as a file", `/api/hands/${id}/export`),
      hasVideo &&
        finished &&
        isKeeper() &&
        !busy &&
        button("Judge it again", () => post(`hands/${id}/judge`)),
    ),
    busy &&
      h(
        "label.field",
        {},
        "Judging it again; your rulings are kept.",
        h("progress", { value: judging }),
      ),
    typeof judging === "string" && h("p.warning", {}, sentence(judging)),
    hasVideo &&
      hint(
        "Misjudged? Correct it here, then save it. The file holds the video, the table and your ",
        "corrections, so it can become a test case. It stays on your disk.",
      ),
  );
}
