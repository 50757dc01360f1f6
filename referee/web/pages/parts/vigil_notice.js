// Whether the screen stays on and sounds can be heard, and the tap that a browser wants for it.

import { h, hint, part, warning } from "../lib/dom.js";
import { vigilState } from "../lib/vigil.js";

const CHECK_EVERY_MS = 300;

/** Unless `always`, it shows only what is wrong. */
export function vigilNotice({ always = false, of = vigilState } = {}) {
  const element = part("div", (state) => {
    if (!state || (state.good && !always)) return null;
    if (!state.needsTap) return state.good ? hint(state.text) : warning(state.text);
    // Any tap on the page will do, so the button needs no handler.
    return h("p.banner", {}, `${state.text} `, h("button", {}, "Tap to fix this"));
  });
  setInterval(() => element.show(of()), CHECK_EVERY_MS);
  return element;
}
