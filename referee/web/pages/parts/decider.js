// A win that hangs on a score in doubt, with the one request that decides it.

import { get } from "../lib/api.js";
import { h, hint, link, part, row } from "../lib/dom.js";
import { loader } from "../lib/loader.js";
import { isKeeper } from "../lib/state.js";
import { handName } from "../lib/words.js";
import { finishButton } from "./amend.js";
import { asking } from "./questions.js";

/** Its `update` takes the board and the match. */
export function decider() {
  let wanted, shown, finish;
  const request = part("section.ruling.foremost", (id, player, question) => {
    if (!id) return null;
    const where = handName(shown).toLowerCase();
    return [
      hint(`The match depends on ${player}'s score in ${where}.`),
      question && asking({ ...shown, questions: [question] }, question),
      row(link(`Open ${where}`, `#/hand/${id}`, question ? "" : "main"), isKeeper() && finish),
    ];
  });
  const loading = loader(async () => {
    const asked = wanted;
    if (!asked) return;
    const hand = await get(`hands/${asked.hand}`);
    if (wanted?.hand !== hand.id) return;
    const about = hand.questions.find(({ player }) => player === wanted.player);
    shown = hand;
    request.show(hand.id, wanted.player, about ?? hand.questions[0]);
  });
  const view = h("div", {}, loading, request);
  view.update = (board, match) => {
    wanted = match.decider;
    finish = finishButton(match);
    view.hidden = !wanted;
    if (wanted) loading.update(board);
    else request.show(null);
  };
  return view;
}
