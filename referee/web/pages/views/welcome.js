// The first thing that people see: before joining, and before there is a match.

import { post } from "../lib/api.js";
import { button, form, submit } from "../lib/controls.js";
import { field, h, hint, link, panel, part, row } from "../lib/dom.js";
import { join } from "../lib/joining.js";
import { isKeeper, refresh } from "../lib/state.js";
import { listed, nameOf } from "../lib/words.js";
import { videoButton } from "../parts/video_choice.js";

/** A new match like the one with this `id`, or else like the last. */
export function sameAsLastTime(label = "Same as last time", id = null, page = "#/") {
  const again = async () => {
    await post(id ? `matches/again?match=${id}` : "matches/again");
    await refresh();
    location.hash = page;
  };
  return button(label, again, "main.once");
}

export function welcomeView() {
  const view = part("div.narrow", (last) =>
    panel(
      null,
      h("h1", {}, "Let's play Nertz"),
      h(
        "p",
        {},
        "With a camera over the table, the referee sees who played what, and who was first.",
      ),
      h("p", {}, "With none, it keeps the score."),
      isKeeper()
        ? row(
            last && sameAsLastTime(),
            link("New match", "#/setup/new", last ? "" : "main"),
            videoButton(),
            link("Club night", "#/club"),
          )
        : hint("The host hasn't started a match yet."),
      last && hint(`Last time: ${listed(last.roster.map(nameOf))}.`),
    ),
  );
  view.update = (board) => view.show(board.last_setup);
  return view;
}

export function joinView(value, joined) {
  const name = h("input", { value, required: true, maxlength: 40, autocomplete: "given-name" });
  const saved = () => join(name.value).then(joined);
  return h(
    "div.narrow",
    {},
    panel("Join the table", form(saved, field("Your name", name), submit("Join"))),
  );
}

export const strangerView = () =>
  h(
    "div.narrow",
    {},
    panel(
      "Join the table",
      h(
        "p",
        {},
        "This phone is not at the table. Scan the QR code on the host's screen or the TV.",
      ),
    ),
  );
