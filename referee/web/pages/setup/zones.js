// A table's zones over the picture, moved by pointer or by keyboard. They change in place.

import { fill, filled, h, svg } from "../lib/dom.js";
import { areaOf, clamp, middleOf } from "../lib/shapes.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_STEP = 0.005; // of the picture's width
const [HANDLE_PX, REACH_PX, LETTERS_PX] = [6, 22, 15]; // on the screen, whatever the picture's size

export function zoneEditor() {
  let [zones, size] = [[], [1, 1]];
  let dragged, last;
  const scale = () => size[0] / (editor.getBoundingClientRect().width || size[0]);
  const place = () => zones.forEach((zone) => zone.place(scale()));

  /** Zones and corners lie on one another, so the topmost element is not always the one meant. */
  function grabbed({ clientX, clientY }) {
    const box = editor.getBoundingClientRect();
    const away = ({ corners: [[x, y]] }) =>
      Math.hypot(box.left + x / scale() - clientX, box.top + y / scale() - clientY);
    const nearest = (handles) =>
      handles.filter((handle) => away(handle) < REACH_PX).sort((a, b) => away(a) - away(b))[0];
    const active = zones.find(({ element }) => element.contains(document.activeElement));
    const under = document.elementsFromPoint(clientX, clientY);
    const [smallest] = zones
      .map((zone) => zone.outline)
      .filter(({ element }) => under.includes(element))
      .sort((a, b) => areaOf(a.corners) - areaOf(b.corners));
    return (
      nearest(active?.handles ?? []) ?? nearest(zones.flatMap((zone) => zone.handles)) ?? smallest
    );
  }

  function move(corners, by) {
    const middle = middleOf(corners);
    const allowed = by.map((step, axis) => clamp(step, -middle[axis], size[axis] - middle[axis]));
    for (const corner of corners) allowed.forEach((step, axis) => (corner[axis] += step));
    place();
  }

  const editor = svg("svg", {
    class: "zones",
    onmousedown: (event) => event.preventDefault(), // or the topmost element would take the focus
    onpointerdown: (event) => {
      [dragged, last] = [grabbed(event), event];
      dragged?.element.focus({ preventScroll: true });
      editor.setPointerCapture(event.pointerId);
    },
    onpointermove: (event) => {
      if (!dragged || !editor.hasPointerCapture(event.pointerId)) return;
      const by = [event.clientX - last.clientX, event.clientY - last.clientY];
      move(
        dragged.corners,
        by.map((step) => step * scale()),
      );
      last = event;
    },
    onkeydown: (event) => {
      const parts = zones.flatMap((zone) => [zone.outline, ...zone.handles]);
      const part = parts.find(({ element }) => element === event.target);
      if (!(part && ARROWS[event.key])) return;
      event.preventDefault();
      move(
        part.corners,
        ARROWS[event.key].map((sign) => sign * KEY_STEP * size[0]),
      );
    },
  });
  const frame = h("div.overlay", {}, editor);
  new ResizeObserver(place).observe(frame);

  frame.show = (table) => {
    size = table.image_size;
    editor.setAttribute("viewBox", `0 0 ${size.join(" ")}`);
    const ofSeat = ({ area, nertz, name }, n) => [
      zoneOf(area, `seat${n}`, `${n} ${name || "Nobody"}`, `Seat ${n}'s layout`),
      zoneOf(nertz, `seat${n} nertz`, "Nertz", `Seat ${n}'s Nertz zone`),
    ];
    zones = [
      zoneOf(table.center, "center", "Center", "The center"),
      ...table.seats.flatMap((seat, index) => ofSeat(seat, index + 1)),
    ];
    fill(
      editor,
      zones.map((zone) => zone.element),
    );
    place();
  };
  return frame;
}

function zoneOf(corners, kind, caption, name) {
  const movable = (tag, moved, label) => ({
    element: svg(tag, { tabindex: 0, role: "button", "aria-label": label }),
    corners: moved,
  });
  const outline = movable("polygon", corners, name);
  const handles = corners.map((corner, index) =>
    movable("circle", [corner], `${name}, corner ${index + 1}`),
  );
  const text = svg("text", {}, caption);

  function place(scale) {
    const [x, y] = middleOf(corners);
    const letters = LETTERS_PX * scale * (kind.endsWith("nertz") ? 0.8 : 1);
    filled(outline.element, { points: corners.join(" ") });
    filled(text, { x, y, "font-size": letters });
    corners.forEach(([cx, cy], index) =>
      filled(handles[index].element, { cx, cy, r: HANDLE_PX * scale }),
    );
  }

  const parts = [outline.element, text, handles.map((handle) => handle.element)];
  return { element: svg("g", { class: kind }, parts), outline, handles, place };
}
