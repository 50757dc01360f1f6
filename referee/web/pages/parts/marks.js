// The numbered dot that stands for a player.

import { h } from "../lib/dom.js";

export function key(names, name) {
  const seat = names.indexOf(name) + 1;
  return h(`span.dot.seat${seat}`, { "aria-hidden": "true" }, seat || "?");
}
