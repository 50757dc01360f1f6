// The one screen after the shout, for the laptop, the phones and the TV: scores, and one request.

import { h, part, row, stack } from "../lib/dom.js";
import { isKeeper, state } from "../lib/state.js";
import { handName, isOfRoster } from "../lib/words.js";
import { withdrawButton } from "./call.js";
import { handInMatch, replayLink } from "./corrections.js";
import { photoOfWatchedHand } from "./photo_hand.js";
import { acceptButton, typeOverButton } from "./recount.js";
import { leftForLater, request, requestOf } from "./request.js";
import { lastChange, undoButtons } from "./undo.js";

/** From the end of a camera's hand to the first ace of the next, or while a request is open. */
function isAfterShout(board) {
  const { match, hand, camera } = board;
  const ended = hand?.counts && hand.table && isOfRoster(hand, match);
  return Boolean(ended && (camera || requestOf(board)));
}

/** Its `update` takes the board. A page that asks who sits where in its own way says so. */
export function afterShout({ asksSeats = false } = {}) {
  const [asked, photo] = [request(), photoOfWatchedHand()];
  const scores = part("div.stack", (match, hand) => handInMatch(handName(hand), hand, match));
  const ways = part("div.stack.ways", (hand, open) => [
    isKeeper() && row(open && acceptButton(hand), typeOverButton(hand)),
  ]);
  const rest = part("div.stack.rest", (match, hand, pendingBefore) => [
    row(
      hand.can_withdraw && !hand.finished && withdrawButton(hand.id),
      undoButtons(hand),
      replayLink(hand),
    ),
    lastChange(hand),
    leftForLater(match, hand.id, pendingBefore),
  ]);
  const element = h(
    "div.after-shout.foremost",
    {},
    stack(asked, ways),
    h("section", {}, scores),
    h("div.stack.rest", {}, photo, rest),
  );
  element.update = (board) => {
    const { match, hand } = board;
    const wasHidden = element.hidden;
    element.hidden = !isAfterShout(board);
    if (wasHidden && !element.hidden) scrollTo(0, 0);
    const wanted = !element.hidden && requestOf(board);
    asked.update(element.hidden || (asksSeats && wanted?.seats) ? {} : board);
    if (element.hidden) return;
    const doubt = hand.scores.some(({ sure }) => !sure) || Boolean(wanted?.moment);
    scores.show(match, hand, state.me);
    ways.show(hand, doubt && !wanted?.seats);
    photo.update(hand, match);
    rest.show(match, hand, match.pending_before);
  };
  return element;
}
