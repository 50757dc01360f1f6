// Scoring a video: its table is found, the seats are named from a picture, and a match begins.

import { get, pause, post, remove } from "../lib/api.js";
import { askFirst, button, submit } from "../lib/controls.js";
import { fill, h, hint, lonePanel, panel, part, row } from "../lib/dom.js";
import { state, turnTo } from "../lib/state.js";
import { listed, namesOf, sentence } from "../lib/words.js";
import { seatLabels } from "../parts/seats.js";
import { sending, videoButton } from "../parts/video_choice.js";
import { seatNames } from "../setup/seat_names.js";

const POLL_MS = 300;
const TITLE = "Score a video";

export function videoView() {
  const bar = h("progress");
  const view = part("div", (step, text, table) => {
    if (step === "naming") return naming(text, table);
    const busy = step === "sending" || step === "looking";
    const working = [
      h("label.field", { role: "status" }, text, bar),
      step === "looking" && row(cancelButton()),
    ];
    const choosing = [
      text && h("p.warning", { role: "alert" }, `${text} Nothing has changed.`),
      hint("It should look down on the whole table, and show the layouts once they are dealt."),
      row(videoButton("Choose a video")),
    ];
    return lonePanel(TITLE, busy ? working : choosing);
  });

  async function look() {
    const waiting = sending.name || sending.problem ? null : await get("video");
    const { name, share, problem } = sending;
    bar.value = name ? share : (waiting?.progress ?? 0);
    if (name) view.show("sending", `Reading ${name}…`);
    else if (problem || !waiting) view.show("choosing", problem);
    else if (waiting.problem) view.show("choosing", sentence(waiting.problem));
    else if (waiting.table) view.show("naming", waiting.name, waiting.table);
    else view.show("looking", `Looking for the table in ${waiting.name}…`);
  }

  setTimeout(async () => {
    while (view.isConnected) {
      await look().catch(() => {}); // the banner says when it is offline
      await pause(POLL_MS);
    }
    sending.problem = null;
  });
  return view;
}

function cancelButton() {
  const cancel = async () => {
    await remove("video");
    location.hash = "#/";
  };
  return button("Cancel", cancel, "once");
}

function naming(name, table) {
  const labels = h("div");
  const label = (typed) => fill(labels, seatLabels(table, typed));

  async function begin(lineup, match) {
    await post("video/match", { ...lineup, in_place_of: match?.id });
    await turnTo("#/table");
  }

  function asked(lineup) {
    const { filmedMatch: match, filming } = state.board;
    const [warning, go] = [displaced(match, filming), () => begin(lineup, match)];
    return warning ? askFirst("Score the video", warning, go) : go();
  }

  const alt = "The table, with a number on each seat";
  const image = h("img", { src: `/api/video/picture?at=${Date.now()}`, alt });
  const picture = h("div.picture", {}, image, labels);
  picture.style.setProperty("--shape", table.image_size[0] / table.image_size[1]);
  const names = seatNames(table.seats.length, name, label, asked, submit("Score it"), cancelButton());
  return h("div.columns", {}, picture, panel("Who sits where?", names));
}

/** What would give way to the video, in words. */
function displaced(match, camera) {
  const fate = match?.hands.length
    ? "is not over. It is kept, and you can resume it from History."
    : "has no hand yet. The video's match takes its place.";
  const lines = [
    match && !match.over && `The match of ${listed(namesOf(match))} ${fate}`,
    camera?.source && "The camera stops.",
    camera?.watching && !camera.source && "The video that is being watched stops.",
  ];
  return lines.filter(Boolean).join(" ");
}
