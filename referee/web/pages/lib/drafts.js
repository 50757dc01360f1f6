// What is typed into a form, kept in the tab, so that it outlasts a reload or a look elsewhere.

import { focusIn, refocus } from "./dom.js";

const NIGHT_MS = 12 * 3600 * 1000;

/** `kept` is what the form last held, if anything, and `isOld` says that was on another night. */
export function draftIn(drawer) {
  const { value: kept, at, focus } = JSON.parse(sessionStorage.getItem(drawer)) ?? {};
  let element, read, dropped;

  function keep() {
    if (dropped || !element.isConnected) return;
    const draft = { value: read(), at: Date.now(), focus: focusIn(element) };
    sessionStorage.setItem(drawer, JSON.stringify(draft));
  }

  /** A form that nobody has touched is not kept, so that its defaults stay fresh. */
  function follow(form, reader) {
    [element, read] = [form, reader];
    const keepAgain = () => sessionStorage.getItem(drawer) && keep();
    for (const kind of ["input", "change"]) element.addEventListener(kind, keep);
    for (const kind of ["focusin", "toggle"]) element.addEventListener(kind, keepAgain, true);
    refocus(element, focus);
  }

  function drop() {
    dropped = true;
    sessionStorage.removeItem(drawer);
  }

  return { kept, isOld: Date.now() - at > NIGHT_MS, keep, follow, drop };
}
