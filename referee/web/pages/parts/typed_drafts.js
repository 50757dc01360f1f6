// Hands that are half typed. The tab keeps one for each match, until it is added or discarded.

import { drawer } from "../lib/drawers.js";

const DRAWER = "typed hand of match ";

/** The id of the last hand that this tab added, in any way. The next can't be that hand again. */
export const addedHere = drawer("the last hand added");

export const blankDraft = () => ({
  id: crypto.randomUUID(),
  counts: {},
  caller: null,
  after: null,
});
export const keepDraft = (id, draft) => drawer(DRAWER + id).keep(draft);
export const dropDraft = (id) => drawer(DRAWER + id).empty();

/** What was typed for someone who has been renamed since goes to their new name. */
export function draftOf({ id, people }, names) {
  const draft = drawer(DRAWER + id).read() ?? blankDraft();
  const before = draft.names?.length === names.length ? draft.names : [];
  before.forEach((old, seat) => {
    const isKnown = old.split(" & ").every((name) => Object.hasOwn(people, name));
    if (isKnown || before.includes(names[seat])) return;
    const relabel = ([label, text]) => [
      label.slice(0, label.lastIndexOf(": ")) === old
        ? names[seat] + label.slice(old.length)
        : label,
      text,
    ];
    draft.counts = Object.fromEntries(Object.entries(draft.counts).map(relabel));
    if (draft.caller === old) draft.caller = names[seat];
  });
  return { ...draft, names };
}

/** Each with the `id` of its match, and what was `typed` in words. */
export function halfTyped() {
  const drawers = Object.keys(sessionStorage).filter((key) => key.startsWith(DRAWER));
  return drawers.flatMap((key) => {
    const { counts } = drawer(key).read();
    const filled = Object.entries(counts).filter(([, text]) => text);
    const typed = filled.map(([label, text]) => `${label.replace(/: points$/, "")} ${text}`);
    return typed.length ? [{ id: Number(key.slice(DRAWER.length)), typed: typed.join(", ") }] : [];
  });
}
