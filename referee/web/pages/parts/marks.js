// A photo that is being counted. A tap adds a mark, removes one, or changes whose it is.

import { button, dialog } from "../lib/controls.js";
import { h, hint, percent, row } from "../lib/dom.js";

export const isInDoubt = (mark) => mark.doubtful || !mark.counted || !mark.player || mark.rival;

/** `shown` turns a mark into what it now stands for, or into null if it is no card. */
export function markedPhoto(photo, names, shown, changed) {
  function choose(mark) {
    const fresh = !photo.marks.includes(mark);
    dialog(fresh ? "Add a card" : "Whose is this card?", (close) => {
      const settle = (player) => () => {
        photo.marks = photo.marks.filter((other) => other !== mark);
        if (player)
          photo.marks.push({ x: mark.x, y: mark.y, row: mark.row, player, counted: true });
        close();
        changed();
      };
      return row(
        names.map((name) => button([key(names, name), name], settle(name))),
        !fresh && button("No card", settle(null), "danger"),
      );
    });
  }

  function add({ offsetX, offsetY, target }) {
    const [x, y] = [offsetX / target.clientWidth, offsetY / target.clientHeight];
    const far = (mark) => Math.hypot(mark.x - x, mark.y - y);
    choose({ x, y, row: photo.marks.toSorted((a, b) => far(a) - far(b))[0]?.row ?? 0 });
  }

  const dot = (mark, index) => {
    const now = shown(mark);
    if (!now) return null;
    const seat = now.counted && names.indexOf(now.player) + 1;
    const kinds = [seat && `seat${seat}`, photo.nertz && "nertz", isInDoubt(now) && "doubtful"];
    return button(seat || "?", () => choose(mark), ["dot", ...kinds.filter(Boolean)].join("."), {
      style: { left: percent(mark.x), top: percent(mark.y) },
      "aria-label": `Card ${index + 1}: ${seat ? now.player : "not counted"}`,
    });
  };
  const alt = photo.nertz ? "The Nertz piles" : "The center cards";
  const picture = h("img", { src: `/api/photos/${photo.id}`, alt, onclick: add });
  const kind = photo.large ? "div.spread-photo.marking.large" : "div.spread-photo.marking";
  return h("div.scrolls", {}, h(kind, {}, picture, photo.marks.map(dot)));
}

export function key(names, name) {
  const seat = names.indexOf(name) + 1;
  return h(`span.dot.seat${seat}`, { "aria-hidden": "true" }, seat);
}

export const howToMark = () =>
  hint("Tap a mark to change or remove it. Tap a card that has no mark to add one.");
