// The live table.

import { post, remove } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { fill, h, hint, link, part, placedAt, row, twoColumns } from "../lib/dom.js";
import { isHost, isKeeper, state } from "../lib/state.js";
import { isVoiceOn } from "../lib/voice.js";
import {
  cardChip,
  cardName,
  deals,
  goalOf,
  handName,
  isOfRoster,
  tie,
  victory,
} from "../lib/words.js";
import { afterShout } from "../parts/after_shout.js";
import { countdownButton } from "../parts/announcer.js";
import { callButtons, isPlaying, isStalled, lastSeconds, stallNotice } from "../parts/call.js";
import { handInMatch, replayLink } from "../parts/corrections.js";
import { countPhoto } from "../parts/count.js";
import { feed, topsAt } from "../parts/feed.js";
import { phonesButton } from "../parts/phones.js";
import { cameraLine, picture } from "../parts/picture.js";
import { askButton, canAsk } from "../parts/quarrel.js";
import { leftForLater, request } from "../parts/request.js";
import { momentsOf } from "../parts/rulings.js";
import { seatQuestion } from "../parts/seats.js";
import { standingsGrid } from "../parts/standings.js";
import { openMoment, openPile } from "../parts/theater.js";
import { addedHere } from "../parts/typed_drafts.js";
import { lastChange, undoButtons } from "../parts/undo.js";
import { videoButton } from "../parts/video_choice.js";

export function tableView() {
  const status = part("p.status.foremost", (text) => text, { role: "status" });
  const piles = part("div", (tops) => tops.map(pileMark));
  const labels = h("div");
  const shown = picture(piles, labels);
  const seats = part("section.ruling.foremost", (id) => {
    fill(labels);
    return id && seatQuestion(state.board.match, labels);
  });
  const camera = part("div", (line, notes) => [line, ...notes].map((text) => hint(text)));
  const next = part("div.row", nextSteps);
  const deal = part("div.row", (handicaps, voice) => [
    handicaps && h("p.verdict", {}, handicaps),
    handicaps !== false && voice && countdownButton(),
  ]);
  const calls = part("div.row.calls", (asking, ...call) => [
    asking && askButton(),
    callButtons(...call),
  ]);
  const share = h("progress", { "aria-label": "The share of the video that is scored" });
  const watched = part("div.row.watched.foremost", (scoring, host) => [
    scoring && share,
    scoring && host && button("Stop scoring", () => remove("camera"), "small.once"),
  ]);
  const scores = part("section.foremost", scoreboard);
  const last = part("div", (hand) => hand && lastSeconds(hand));
  const count = part("div.afterwards", (hand) => hand && countPhoto(hand));
  const [shouted, asked] = [afterShout({ asksSeats: true }), request()];
  const stall = part("div", (stalled) => stalled && stallNotice());
  const plays = part("section.plays", (hand) => [
    h("h2", {}, "Plays"),
    feed(hand, hand ? momentsOf(hand).reverse() : [], (moment) => openMoment(hand, moment)),
  ]);
  const table = [status, watched, shown, calls, camera, next, deal, stall, last, count];
  const view = twoColumns(table, [seats, shouted, scores, asked, plays], "live");
  view.update = (board) => {
    const { match, hand } = board;
    const onTable = Boolean(hand && !hand.finished && board.camera);
    status.show(statusOf(board));
    shouted.update(board);
    watched.show(isScoringVideo(board), isHost());
    share.value = board.camera?.progress ?? 0;
    shown.hidden = !board.camera;
    piles.show(onTable && !["counting", "scored"].includes(hand.phase) ? topsAt(hand) : []);
    camera.show(board.camera ? cameraLine(board.camera) : "", board.camera?.notes ?? []);
    next.show(board.camera?.kind, board.camera?.needs_table, board.camera?.watching);
    deal.show(Boolean(board.camera) && !isPlaying(board) && deals(match), isVoiceOn());
    const withdrawable = onTable && hand.can_withdraw && !hand.void && shouted.hidden;
    calls.show(canAsk(board), hand?.id, isPlaying(board), withdrawable);
    const unseated = match.seats_guessed && board.camera && !board.camera.needs_table;
    seats.show(
      unseated && match.id,
      match.table?.seats.map((seat) => seat.name),
    );
    scores.show(shouted.hidden && match, hand, match.pending_before, board.hide_nertz);
    asked.update(shouted.hidden && !unseated ? board : {});
    last.show(hand?.counts && hand);
    count.show(hand?.counts && hand);
    stall.show(isStalled(board));
    plays.show(hand);
  };
  return view;
}

const isScoringVideo = ({ camera }) =>
  camera?.kind === "video" && camera.watching && !state.me.demo;

function statusOf(board) {
  const { camera, match, hand } = board;
  if (board.alarm) return "Plays are not being seen.";
  if (isScoringVideo(board)) return "Scoring the video…";
  if (isPlaying(board)) return "Playing";
  if (match.over) return victory(match);
  if (!camera) return "No camera is on.";
  if (camera.state === "waiting") return "Waiting for the camera's picture.";
  if (camera.needs_table) return "The table is not set up for this picture.";
  if (camera.kind === "photo") return "A photo of the spread.";
  if (camera.state === "ended")
    return hand?.plays.length ? "The video has ended." : "No play was seen.";
  if (!hand || hand.finished || hand.void) return "Deal. The hand starts with the first ace.";
  if (hand.phase === "counting") return "Scored. Deal again, or spread the backs to check it.";
  if (hand.phase === "scored")
    return `${hand.has_photo ? "Counted" : "Scored"}. Deal again when you are ready.`;
  return hand.call
    ? `${hand.call.by ?? "Someone"} called Nertz!`
    : "The hand ended with no caller.";
}

function nextSteps(kind, needsTable, watching) {
  const count = async () => {
    const { id } = await post(`table/count?match=${state.board.match.id}`);
    addedHere.keep(id);
    location.hash = `#/hand/${id}`;
  };
  return [
    !kind && isHost() && link("Choose a camera", "#/setup/camera", "main"),
    kind === "video" &&
      !needsTable &&
      !watching &&
      isHost() && [link("Add a video to this match", "#/setup/camera"), videoButton()],
    !kind && isKeeper() && link("Type a hand in", "#/score"),
    needsTable && isKeeper() && link("Set the table up", "#/setup/table", "main"),
    kind === "photo" && !needsTable && isKeeper() && button("Count this photo", count, "main"),
    kind && !state.me.demo && phonesButton(),
    state.me.demo &&
      isHost() &&
      !watching &&
      button("Watch it again", () => post("demo/restart")),
  ];
}

function scoreboard(match, hand, pendingBefore) {
  if (!match) return null;
  const later = leftForLater(match, null, pendingBefore);
  const level = match.level.length > 0 && !(hand && !hand.counts) && h("p", {}, tie(match));
  if (!hand || (hand.finished && !isOfRoster(hand, match))) {
    return [h("h2", {}, "Standings", goalOf(match)), standingsGrid(match), level, later];
  }
  const ended = hand.counts || hand.void;
  return [
    handInMatch(ended || hand.finished ? handName(hand) : `Hand ${match.played + 1}`, hand, match),
    row(undoButtons(hand), ended && replayLink(hand)),
    lastChange(hand),
    later,
  ];
}

function pileMark(play) {
  const { card, spot } = play;
  const replay = () => openPile(state.board.hand, play, state.board.camera.now);
  return button(cardChip(card), replay, "pile", {
    "aria-label": `Replay the pile with the ${cardName(card)}`,
    style: placedAt(spot),
  });
}
