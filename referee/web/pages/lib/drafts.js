// What is typed into a form, kept in the tab, so that it outlasts a reload or a look elsewhere.

import { focusIn, refocus } from "./dom.js";
import { drawer } from "./drawers.js";

const NIGHT_MS = 12 * 3600 * 1000;

/** `kept` is what the form last held, if anything, and `isOld` says that was on another night. */
export function draftIn(name) {
  const stored = drawer(name);
  const { value: kept, at, focus } = stored.read() ?? {};
  let element, read, dropped;

  function keep() {
    if (dropped || !element.isConnected) return;
    stored.keep({ value: read(), at: Date.now(), focus: focusIn(element) });
  }

  /** A form that nobody has touched is not kept, so that its defaults stay fresh. */
  function follow(form, reader) {
    [element, read] = [form, reader];
    const keepAgain = () => stored.read() && keep();
    for (const kind of ["input", "change"]) element.addEventListener(kind, keep);
    for (const kind of ["focusin", "toggle"]) element.addEventListener(kind, keepAgain, true);
    refocus(element, focus);
  }

  function drop() {
    dropped = true;
    stored.empty();
  }

  return { kept, isOld: Date.now() - at > NIGHT_MS, keep, follow, drop };
}
