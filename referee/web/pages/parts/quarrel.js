// Who was first? Anyone may ask. Every page at the table shows the answer until it is dismissed.

import { post, put, remove } from "../lib/api.js";
import { attempt, button } from "../lib/controls.js";
import { h, part } from "../lib/dom.js";
import { refresh, state } from "../lib/state.js";
import { answerLine, cardChip, clock, listed } from "../lib/words.js";
import { callCorner } from "./call.js";
import { billing, raise, showing, theater } from "./theater.js";

const TITLE = "Who was first?";

let dismissed; // here, whether or not the referee could be told

export const canAsk = ({ camera, hand }) =>
  Boolean(hand?.plays.length && (camera || hand.has_video));

export function askButton() {
  const ask = async () => {
    await post("quarrel");
    dismissed = null;
    await refresh();
  };
  return button(TITLE, ask, "ask.once");
}

/** Returns a function that takes each board, and whether the page is a TV. */
export function quarrelScreen() {
  let scene, onTv, hand, moment;
  const dismiss = attempt(async () => {
    dismissed = state.board.quarrel?.id;
    update(state.board, onTv);
    if (dismissed) await remove(`quarrel/${dismissed}`);
  });
  const oncancel = (event) => {
    event.preventDefault();
    if (!onTv) dismiss();
  };
  const box = theater(TITLE, "quarrel", sceneOf, { oncancel });
  const [others, calling] = [part("div.stack", landingsOf), callCorner()];

  function sceneOf(id) {
    const close = h("div.exits", {}, calling, !onTv && button("Dismiss", dismiss, "once"));
    const staging = { close, beside: others, unattended: onTv, explain: answerLine };
    scene = id && moment ? showing(hand, moment, staging) : null;
    return id && (scene?.parts ?? looking(close));
  }

  function update(board, isTv) {
    onTv = isTv;
    const quarrel = board && (onTv ? board.filmedQuarrel : board.quarrel);
    if (!quarrel || quarrel.id === dismissed) {
      box.close();
      return box.show(null).remove();
    }
    [hand, moment] = [quarrel.past_hand ?? board.filmedHand, quarrel.landings[quarrel.shown]];
    box.show(quarrel.id, moment && quarrel.shown, onTv);
    scene?.update(hand, moment, board.deletions);
    calling.update(board, onTv);
    others.show(quarrel.id, quarrel.landings, quarrel.shown, hand.span[0]);
    if (!box.open) raise(box);
  }
  return update;
}

const looking = (close) => [
  billing(TITLE, close),
  h("div.screen.looking", {}, h("p.status", { role: "status" }, "Looking…"), h("progress")),
];

function landingsOf(id, landings, shown, start) {
  const choice = ({ t, card, players, player }, index) =>
    button(
      [
        cardChip(card),
        h("span.who", {}, players ? "Race" : (player ?? "Someone")),
        players && h("span.faint", {}, listed(players)),
        h("span.time", {}, clock(t - start)),
      ],
      () => put(`quarrel/${id}`, { shown: index }),
      "landing",
      { "aria-current": index === shown && "true" },
    );
  return (
    landings.length > 1 && [
      h("h2", {}, "Was it another card?"),
      h("div.landings", {}, landings.map(choice)),
    ]
  );
}
