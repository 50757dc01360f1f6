// Who sits where, carried over from one set of zones to another of the same picture.

import { middleOf } from "../lib/shapes.js";

const SAME_SHAPE = 0.02; // encoders round a picture's sides

/** A table's seats, in shares of the picture, so that its resolution doesn't matter. */
export function placesOf({ seats, image_size: [width, height] }) {
  return seats.map(({ name, area }) => {
    const outline = area.map(([x, y]) => [x / width, y / width]);
    return { name, outline, middle: middleOf(outline), shape: width / height };
  });
}

function holds({ outline }, { middle: [x, y] }) {
  const crossed = outline.filter(([x1, y1], index) => {
    const [x2, y2] = outline.at(index - 1);
    return y1 > y !== y2 > y && x < x1 + ((y - y1) / (y2 - y1)) * (x2 - x1);
  });
  return crossed.length % 2 === 1;
}

function nearest(places, { middle: [x, y] }) {
  const away = ({ middle }) => Math.hypot(middle[0] - x, middle[1] - y);
  return places.toSorted((a, b) => away(a) - away(b))[0];
}

/** For each seat of the `table`, the name that was in its place among the `earlier`, or "". */
export function namesByPlace(earlier, table) {
  const places = placesOf(table);
  return places.map((place) => {
    const was = nearest(earlier, place);
    if (!was || Math.abs(was.shape / place.shape - 1) > SAME_SHAPE) return "";
    return nearest(places, was) === place && (holds(was, place) || holds(place, was)) ? was.name : "";
  });
}
