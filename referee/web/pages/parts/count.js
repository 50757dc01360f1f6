// The photo of a counted spread, with a mark on each card that was counted.

import { button } from "../lib/controls.js";
import { h, hint, panel, placedAt } from "../lib/dom.js";

export function countPhoto(hand) {
  if (!hand.has_photo) return null;
  const names = hand.scores.map((score) => score.player);
  const sign = (player) => names.indexOf(player) + 1 || "?";
  const dot = ({ x, y, player, nertz, doubtful }) =>
    h(
      `span.dot.seat${sign(player)}${nertz ? ".nertz" : ""}${doubtful ? ".doubtful" : ""}`,
      { style: placedAt([x, y]) },
      sign(player),
    );
  const key = (name) => h("span", {}, h(`span.dot.seat${sign(name)}`, {}, sign(name)), ` ${name}`);
  const src = `/api/hands/${hand.id}/photo?marks=${hand.marks.length}`;
  const photo = h("img", { src, alt: "The spread, as it was counted" });
  const marked = h("div.spread-photo", {}, photo, hand.marks.map(dot));
  const enlarge = ({ target }) =>
    target.setAttribute("aria-pressed", marked.classList.toggle("large"));
  return panel(
    "The count",
    h("div.scrolls", {}, marked),
    h("div.row", {}, names.map(key), button("Enlarge", enlarge, "small")),
    hint("Round marks are center cards, and square ones Nertz cards. A dashed mark is in doubt."),
  );
}
