// The numbered dot that stands for a player.

import { h } from "../lib/dom.js";

/** `kind` and `style` are for one that marks a card in a photo. */
export function key(names, name, kind = "", style = {}) {
  const seat = names.indexOf(name) + 1;
  return h(`span.dot.seat${seat}.${kind}`, { "aria-hidden": "true", style }, seat || "?");
}

export const keyed = (names, name) => h("span", {}, key(names, name), ` ${name}`);
