// The names that a field offers as it is typed in.

import { h, part } from "../lib/dom.js";

const optionsOf = (names) => names.map((value) => h("option", { value }));

export const groupList = () => part("datalist", optionsOf, { id: "groups" });

/** Its `show` takes everyone. Those who have left are not offered. */
export function peopleList() {
  const names = (people) => people.filter(({ left }) => !left).map(({ name }) => name);
  return part("datalist", (people) => optionsOf(names(people)), { id: "people" });
}
