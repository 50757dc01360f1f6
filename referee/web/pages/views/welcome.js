// The first thing that people see: before joining, and before there is a match.

import { api, post } from "../lib/api.js";
import { button, form, toast } from "../lib/controls.js";
import { field, fill, h, hint, link, lonePanel, panel, part, warning } from "../lib/dom.js";
import { invitationCode, join } from "../lib/joining.js";
import { hasCamera, placeOf } from "../lib/seat.js";
import { isHost, isKeeper, refresh, state } from "../lib/state.js";
import { listed, namesOf } from "../lib/words.js";
import { videoButton } from "../parts/video_choice.js";
import { nameButtons } from "../parts/who.js";

/** A new match like the last one at the `place`. Of two pages that press it, the first counts. */
export function sameAsLastTime(place, label = "Same as last time", page = "#/") {
  const again = async () => {
    const refusal = await post(`matches/again?${place}`).catch((error) => error);
    if (refusal instanceof Error && refusal.status !== 409) throw refusal;
    await refresh();
    if (refusal.status && (!state.board.match || placeOf(state.board) === place)) throw refusal;
    if (refusal.status) toast("Another page has begun the next match already.");
    location.hash = page;
  };
  return button(label, again, "main.once");
}

/** At a club's table, the camera and the video are not this page's to take. */
export const newMatchLink = () =>
  link("New match", isHost() && !state.board.table ? "#/welcome" : "#/setup/new");

export function welcomeView() {
  const way = (control, what) => h("div.way", {}, control, hint(what));
  const ways = (filming) => [
    way(link("Keep score", "#/setup/new"), "Type the scores, or count the cards from a photo."),
    filming && [
      way(
        link("Referee with a camera", "#/start"),
        "A webcam or a phone over the table sees who played what, and who was first.",
      ),
      way(videoButton(), "For a game that you have filmed from above."),
    ],
  ];
  const view = part("div.narrow", (last, place, empty, filming) =>
    panel(
      null,
      h("h1", {}, empty ? `Table ${empty} has no match` : "Let's play Nertz"),
      empty && hint("Its match was deleted."),
      isKeeper()
        ? [last && way(sameAsLastTime(place), `${listed(last)}.`), ways(filming)]
        : hint("The host hasn't started a match yet."),
    ),
  );
  view.update = (board) => {
    const last = board.match ?? board.last_setup;
    const filming = isHost() && hasCamera(board);
    view.show(last && namesOf(last), placeOf(board), !board.match && board.table, filming);
  };
  return view;
}

export function joinView(value, joined) {
  const name = h("input", { value, required: true, maxlength: 40, autocomplete: "given-name" });
  const as = (name) => join(name).then(joined);
  const players = h("div.stack");
  api("POST", "join/names", { code: invitationCode() }).then(
    (names) => names.length && fill(players, h("p", {}, "Who are you?"), nameButtons(names, as)),
    (error) => fill(players, warning(error.message)),
  );
  const other = form(() => as(name.value), field("Your name", name), h("button", {}, "Join"));
  return lonePanel("Join the table", players, other);
}

export const strangerView = () =>
  lonePanel(
    "Join the table",
    h("p", {}, "This phone is not at the table. Scan the QR code on the host's screen or the TV."),
  );
