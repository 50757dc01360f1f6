// A table's zones over the picture, moved by pointer or by keyboard. They change in place.

import { fill, svg } from "../lib/dom.js";
import { middleOf } from "../parts/replay.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
// As shares of the picture's width.
const [KEY_STEP, HANDLE, LETTERS] = [0.005, 0.009, 0.02];

export function zoneEditor() {
  const editor = svg("svg", { class: "zones" });
  editor.show = (table) => {
    editor.setAttribute("viewBox", `0 0 ${table.image_size.join(" ")}`);
    const zone = (...about) => zoneOf(editor, table.image_size, ...about);
    const seatName = (seat, index) => `${index + 1} ${seat.name || "Nobody"}`;
    fill(
      editor,
      zone(table.center, "center", "Center", "The center"),
      table.seats.map((seat, index) => [
        zone(seat.area, `seat${index + 1}`, seatName(seat, index), `Seat ${index + 1}'s layout`),
        zone(seat.nertz, `seat${index + 1} nertz`, "Nertz", `Seat ${index + 1}'s Nertz zone`),
      ]),
    );
  };
  return editor;
}

function zoneOf(editor, size, corners, kind, caption, name) {
  const movable = (tag, moved, label, attributes = {}) => {
    const move = (by) => {
      const middle = middleOf(moved);
      const allowed = by.map((step, axis) =>
        Math.max(-middle[axis], Math.min(size[axis] - middle[axis], step)),
      );
      for (const corner of moved) allowed.forEach((step, axis) => (corner[axis] += step));
      place();
    };
    let last;
    return svg(tag, {
      ...attributes,
      tabindex: 0,
      role: "button",
      "aria-label": label,
      onpointerdown: (event) => {
        last = event;
        event.target.focus();
        event.target.setPointerCapture(event.pointerId);
      },
      onpointermove: (event) => {
        if (!event.target.hasPointerCapture(event.pointerId)) return;
        const scale = size[0] / editor.clientWidth;
        move([(event.clientX - last.clientX) * scale, (event.clientY - last.clientY) * scale]);
        last = event;
      },
      onkeydown: (event) => {
        if (!ARROWS[event.key]) return;
        event.preventDefault();
        move(ARROWS[event.key].map((sign) => sign * KEY_STEP * size[0]));
      },
    });
  };
  const outline = movable("polygon", corners, name);
  const handles = corners.map((corner, index) =>
    movable("circle", [corner], `${name}, corner ${index + 1}`, { r: HANDLE * size[0] }),
  );
  const text = svg(
    "text",
    { "font-size": LETTERS * size[0] * (kind.endsWith("nertz") ? 0.7 : 1) },
    caption,
  );

  function place() {
    const at = (element, names, point) =>
      names.forEach((axis, index) => element.setAttribute(axis, point[index]));
    outline.setAttribute("points", corners.join(" "));
    handles.forEach((handle, index) => at(handle, ["cx", "cy"], corners[index]));
    at(text, ["x", "y"], middleOf(corners));
  }

  place();
  return svg("g", { class: kind }, outline, text, handles);
}
