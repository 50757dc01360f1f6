// Sending what people decide about a hand.

import { post } from "../lib/api.js";
import { closeDialogs, toast } from "../lib/controls.js";
import { select } from "../lib/dom.js";

const OWN_DOING_MS = 3000;

let decidedAt = -Infinity;

/** Whether a change that shows now is likely to be this page's own. */
export const hasJustDecided = () => performance.now() - decidedAt < OWN_DOING_MS;

export async function decide(hand, ...decisions) {
  decidedAt = performance.now();
  await post(`hands/${hand.id}/decisions`, decisions);
  closeDialogs();
  toast("Saved.");
}

export const recount = ({ player, center, nertz_left, kings }) => ({
  kind: "recount",
  player,
  center,
  nertz_left,
  kings,
});

export function callerChoice(names, chosen, attributes) {
  const options = [["", "Nobody"], ...names];
  return select(options, chosen ?? "", { "aria-label": "Who called", ...attributes });
}
