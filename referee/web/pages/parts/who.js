// Which player a phone belongs to.

import { put } from "../lib/api.js";
import { button, closeDialogs, dialog } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { refresh, state } from "../lib/state.js";

export const nameButtons = (names, choose) =>
  h(
    "div.answers.names",
    {},
    names.map((name) => button(name, () => choose(name), "main.once")),
  );

export function whoButton(kind = "") {
  const choose = async (name) => {
    await put("me", { name });
    state.me.name = name;
    closeDialogs();
    await refresh();
  };
  const ask = () => {
    const people = state.board.match.roster.flatMap(({ player, partner }) => [player, partner]);
    dialog("Which player are you?", nameButtons(people.filter(Boolean), choose));
  };
  return button("Say who you are", ask, kind);
}
