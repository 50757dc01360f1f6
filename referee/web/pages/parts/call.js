// Calling Nertz, and what the table needs just afterwards.

import { post, remove } from "../lib/api.js";
import { attempt, button, closeDialogs, confirmed, dialog, toast } from "../lib/controls.js";
import { h, hint, panel, part, row, warning } from "../lib/dom.js";
import { isKeeper, state } from "../lib/state.js";
import { cardChip, tag } from "../lib/words.js";
import { decide } from "./decide.js";

const LAST_S = 3;
const SAME_TIME_S = 0.05;
const STALL_S = 25;
const UNSTICKING = "Each player moves the top card of their stock to the bottom, and play goes on.";

export const isPlaying = ({ camera, hand }) =>
  Boolean(camera?.watching && hand && !hand.finished && ["dealt", "playing"].includes(hand.phase));

export function callBySpaceBar() {
  const call = attempt(() => post(`call?hand=${state.board.hand.id}`));
  addEventListener("keydown", (event) => {
    const taken = event.target.closest("input, select, button, summary, video, dialog:not(.quarrel)");
    if (event.code !== "Space" || taken || !state.board || !isPlaying(state.board)) return;
    event.preventDefault();
    if (!event.repeat) call();
  });
}

/** For a screen that covers the call button in mid-hand: a small one, and then word of the call. */
export function callCorner() {
  const corner = part("span", (hand, playing, called) => {
    if (playing) return button("Nertz!", () => post(`call?hand=${hand}`), "main.once");
    return called && h("strong", { role: "status" }, "Nertz is called");
  });
  corner.update = (board, isTv) => {
    const hand = isTv ? board.filmedHand : board.hand;
    corner.show(hand?.id, !isTv && isPlaying(board), Boolean(hand?.call && !hand.finished));
  };
  return corner;
}

export function withdrawButton(hand) {
  const withdraw = () => remove(`call?hand=${hand}`).then(() => toast("The call is withdrawn."));
  return button("Withdraw the call", withdraw, "once");
}

export function callButtons(hand, playing, withdrawable) {
  if (!playing) return withdrawable && withdrawButton(hand);
  const stop = (how) => () => post(`${how}?hand=${hand}`);
  const stuck = button("Everyone is stuck", () => whenStuck(stop("no-caller")));
  const redeal = confirmed("Redeal", "The hand ends now, and doesn't count.", stop("redeal"));
  return [
    button(["Nertz!", h("small", {}, "space bar")], stop("call"), "main.call.once"),
    isKeeper() && row(stuck, redeal),
  ];
}

export const isStalled = (board) =>
  isPlaying(board) && board.camera.now - (board.hand.plays.at(-1)?.t ?? Infinity) > STALL_S;

export const stallNotice = () => warning(`Is everyone stuck? ${UNSTICKING}`);

function whenStuck(end) {
  dialog(
    "Everyone is stuck",
    h("p", {}, UNSTICKING),
    row(button("Play on", closeDialogs, "main")),
    hint("If that doesn't help, the hand ends, and is scored as it stands."),
    row(button("End with no caller", () => end().then(closeDialogs), "once")),
  );
}

/** The plays around a call that was signalled, each counting or too late. */
export function lastSeconds(hand) {
  const t = hand.stopped_at;
  if (t == null || hand.void) return null;
  const line = (play) => {
    const late = play.t > t && !play.scores_for.length;
    const when = `${Math.abs(play.t - t).toFixed(2)} s ${play.t > t ? "after" : "before"}`;
    const fate = play.scores_for.length
      ? tag("counts")
      : tag(late ? "too late" : "no point", "bad");
    return h("li", {}, cardChip(play.card), ` ${play.player ?? "Someone"}, ${when}`, fate);
  };
  const plays = hand.plays.filter((play) => play.t > t - LAST_S);
  const lead = t - (hand.shout_at ?? t);
  const toShout = () => decide(hand, { kind: "stop", t: hand.shout_at });
  return panel(
    "The last three seconds",
    plays.length ? h("ul.stack", {}, plays.map(line)) : h("p", {}, "No card was played."),
    lead > SAME_TIME_S &&
      row(
        `A shout began ${lead.toFixed(1)} s before the button.`,
        isKeeper() && button("Time the call by the shout", toShout, "once"),
      ),
  );
}
