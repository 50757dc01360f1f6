// The live table.

import { post } from "../lib/api.js";
import { button, dialog } from "../lib/controls.js";
import { grid, h, hint, link, part, percent, row } from "../lib/dom.js";
import { isHost, isKeeper, state } from "../lib/state.js";
import { cardChip, cardName, nameOf, plain, ranked, victory } from "../lib/words.js";
import { callButtons, isPlaying, lastSeconds } from "../parts/call.js";
import { clipPlayer } from "../parts/clip.js";
import { handScores, undoButton } from "../parts/corrections.js";
import { countPhoto } from "../parts/count.js";
import { feed, topsAt } from "../parts/feed.js";
import { cameraLine, picture } from "../parts/picture.js";
import { TITLES, isOpen, momentsOf, openRuling, ruling } from "../parts/rulings.js";

const REPLAY_S = 10;

export function tableView() {
  const status = part("p.status", (text) => text, { role: "status" });
  const piles = part("div", (tops) => tops.map(pileMark));
  const shown = picture(piles);
  const camera = part("div", (line, notes) => [line, ...notes].map((text) => hint(text)));
  const next = part("div.row", nextSteps);
  const calls = part("div.row.calls", callButtons);
  const scores = part("section", scoreboard);
  const last = part("div", (hand) => hand && lastSeconds(hand));
  const count = part("div.afterwards", (hand) => hand && countPhoto(hand));
  const open = part(
    "section.ruling",
    (_, moment) => moment && [h("h2", {}, TITLES[moment.type]), ruling(state.board.hand, moment)],
  );
  const plays = part("section.plays", (hand) => [
    h("h2", {}, "Plays"),
    feed(hand, hand ? momentsOf(hand).reverse() : [], (moment) => openRuling(hand, moment)),
  ]);
  const view = h(
    "div.columns.live",
    {},
    h("div.stack", {}, status, shown, camera, next, calls, last, count),
    h("div.stack", {}, scores, open, plays),
  );
  view.update = (board) => {
    const { match, hand } = board;
    const onTable = Boolean(hand && !hand.finished && board.camera);
    status.show(statusOf(board));
    shown.hidden = !board.camera;
    piles.show(onTable && !["counting", "scored"].includes(hand.phase) ? topsAt(hand) : []);
    camera.show(board.camera ? cameraLine(board.camera) : "", board.camera?.notes ?? []);
    next.show(board.camera?.kind, board.camera?.needs_table, board.camera?.watching);
    calls.show(
      isPlaying(board),
      onTable && hand.phase === "called" && hand.stopped_at != null && !!hand.call,
    );
    scores.show(match, hand);
    last.show(hand?.counts && hand);
    count.show(hand?.counts && hand);
    open.show(hand?.id, hand && momentsOf(hand).findLast((moment) => isOpen(hand, moment)));
    plays.show(hand);
  };
  return view;
}

function statusOf(board) {
  const { camera, match, hand } = board;
  if (isPlaying(board)) return "Playing";
  if (match.winners.length) return victory(match);
  if (!camera) return "No camera is on.";
  if (camera.needs_table) return "The table is not set up for this picture.";
  if (camera.kind === "photo") return "A photo of the spread.";
  if (camera.state === "ended")
    return hand?.plays.length ? "The video has ended." : "No play was seen.";
  if (!hand || hand.finished || hand.void) return "Deal. The hand starts with the first ace.";
  if (hand.phase === "counting") return "Counting the spread. Hands off, please.";
  if (hand.phase === "scored") return "Counted. Deal again when you are ready.";
  return hand.call
    ? `${hand.call.by ?? "Someone"} called Nertz!`
    : "The hand ended with no caller.";
}

function nextSteps(kind, needsTable, watching) {
  const count = async () => (location.hash = `#/hand/${(await post("table/count")).id}`);
  return [
    !kind && isHost() && link("Choose a camera", "#/setup/camera", "main"),
    kind === "video" &&
      !needsTable &&
      !watching &&
      isHost() &&
      link("Another video, or a camera", "#/setup/camera"),
    !kind && isKeeper() && link("Type a hand in", "#/score"),
    needsTable && isKeeper() && link("Set the table up", "#/setup/table", "main"),
    kind === "photo" && !needsTable && isKeeper() && button("Count this photo", count, "main"),
    state.me.demo && !watching && button("Watch the sample again", () => post("demo/restart")),
  ];
}

function scoreboard(match, hand) {
  const names = match.roster.map(nameOf);
  const goal = match.rules.target ? `, playing to ${match.rules.target}` : "";
  if (
    !hand ||
    (hand.finished && hand.scores.map((score) => score.player).join() !== names.join())
  ) {
    const lines = ranked(match.totals).map(([name, total]) => [
      name,
      h("span.points", {}, plain(total)),
    ]);
    return [h("h2", {}, `Standings${goal}`), grid(["Player", "Total"], lines, "scores")];
  }
  return [
    h("h2", {}, `Hand ${match.hands.length}${goal}`),
    handScores(hand, match.totals),
    row(
      undoButton(hand),
      (hand.counts || hand.void) && link("Replay and correct", `#/hand/${hand.id}`),
    ),
  ];
}

function pileMark({ card, spot }) {
  const replay = () => {
    const { hand, camera } = state.board;
    const stretch = { start: camera.now - REPLAY_S, stop: camera.now + 1, spot };
    dialog("The last ten seconds", () => clipPlayer(hand, stretch, "1"));
  };
  return button(cardChip(card), replay, "pile", {
    "aria-label": `Replay the pile with the ${cardName(card)}`,
    style: { left: percent(spot[0]), top: percent(spot[1]) },
  });
}
