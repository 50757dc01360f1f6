// A replay that fills the screen, with its verdict, its details and the table's ruling beside it.

import { button } from "../lib/controls.js";
import { folded, h, hint, part, row } from "../lib/dom.js";
import { isKeeper, state } from "../lib/state.js";
import { billed, cardChip, clock, subline, timing } from "../lib/words.js";
import { around, clipPlayer } from "./clip.js";
import { awaitsRuling, rulingChoices } from "./rulings.js";
import { saveClip } from "./saving.js";

const PILE_REPLAY_S = 10;
const ROOMY_PX = 900; // a ruling's buttons then fit as well as whatever else is beside the film

/** The dialog takes the focus itself, or the space bar would press its first button. */
export const theater = (title, kind, build, attributes) =>
  part(`dialog.theater.${kind}`, build, { "aria-label": title, tabindex: -1, ...attributes });

export function raise(box) {
  if (!box.isConnected) document.body.append(box);
  box.showModal();
  box.focus();
}

export const billing = (top, close, ...words) =>
  h("div.billing", {}, h("div", { role: "status" }, h("h1", {}, top), words), close);

export const whyNoVideo = ({ withheld }) =>
  withheld
    ? "Only the host and scorekeepers see the video of an earlier night."
    : "This hand's video is not kept.";

const filmOf = (hand, ...how) =>
  hand.has_video ? clipPlayer(hand, ...how) : hint(whyNoVideo(hand));

/** What a theater holds for one moment. `update` takes the hand and the moment as they change. */
export function showing(hand, moment, { close, beside, unattended, explain = subline }) {
  const position = h("output");
  const top = part("span", (line) => line);
  const more = part("p.verdict", (line) => [cardChip(moment.card), " ", line]);
  const film = part("div.screen", () => filmOf(hand, around(moment), { position, unattended }));
  const choices = part("div", (wanted) => wanted && rulingChoices(hand, moment));
  const tucked = part("div", (title) => title && folded(title, rulingChoices(hand, moment)));
  const saving = part("div", (hasVideo) => hasVideo && saveClip(hand, moment));
  const details = folded("Details", hint(timing(moment)), hint(position));
  const parts = [
    billing(top, close, more),
    film,
    !unattended &&
      h("div.wings", {}, choices, beside, h("div.keeping", {}, saving, tucked, details)),
  ];
  const update = (latestHand, latest, deletions) => {
    [hand, moment] = [latestHand, latest];
    const [first, second] = billed(moment, explain);
    top.show(first);
    more.show(second);
    film.show(hand.has_video, deletions);
    const [open, said] = [awaitsRuling(hand, moment), [moment.ruling, moment.scores_for]];
    const inView = !beside || (open && innerWidth >= ROOMY_PX);
    choices.show(inView && (open || isKeeper()), said);
    tucked.show(!inView && isKeeper() && (open ? "Rule on it" : "Overrule"), said);
    saving.show(hand.has_video);
  };
  update(hand, moment, state.board.deletions);
  return { parts, update };
}

function openTheater(title, build) {
  const close = button("Close", () => box.close(), "once");
  const box = theater(title, "", () => build(close), { onclose: () => box.remove() });
  raise(box.show());
}

const screenOf = (hand, stretch) => h("div.screen", {}, filmOf(hand, stretch));

export const openMoment = (hand, moment) =>
  openTheater("Replay", (close) => showing(hand, moment, { close }).parts);

/** For the review of a hand whose whole video is not cut yet. */
export const openAt = (hand, t, spot) =>
  openTheater("Replay", (close) => [
    billing(`At ${clock(t - hand.span[0])}`, close),
    screenOf(hand, around({ t, spot })),
  ]);

/** The last seconds of the pile on which `play` lies. */
export function openPile(hand, play, now) {
  const stretch = { start: now - PILE_REPLAY_S, stop: now + 1, spot: play.spot, players: [] };
  const saving = hand.has_video && saveClip(hand, play);
  openTheater("The last ten seconds", (close) => [
    billing("The last ten seconds", close),
    screenOf(hand, stretch),
    h("div.wings", {}, row("The last card: ", cardChip(play.card)), saving),
  ]);
}
