// The photo of a counted spread, with a mark on each card that was counted.

import { toggleButton } from "../lib/controls.js";
import { h, hint, panel, placedAt, row } from "../lib/dom.js";
import { playersOf } from "../lib/words.js";
import { key, keyed } from "./marks.js";

export function countPhoto(hand) {
  if (!hand.has_photo) return null;
  const names = playersOf(hand);
  const dot = ({ x, y, player, nertz, doubtful }) =>
    key(names, player, `${nertz ? "nertz" : ""}.${doubtful ? "doubtful" : ""}`, placedAt([x, y]));
  const src = `/api/hands/${hand.id}/photo?marks=${hand.marks.length}`;
  const photo = h("img", { src, alt: "The spread, as it was counted" });
  const marked = h("div.spread-photo", {}, photo, hand.marks.map(dot));
  const enlarge = toggleButton("Enlarge", () => marked.classList.toggle("large"), "small");
  return panel(
    "The count",
    h("div.scrolls", {}, marked),
    row(...names.map((name) => keyed(names, name)), enlarge),
    hint("Round marks are center cards, and square ones Nertz cards. A dashed mark is in doubt."),
  );
}
