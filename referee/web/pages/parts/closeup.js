// A video close up on a pile, in a box of any shape, with the pile ringed and each arm named.

import { h } from "../lib/dom.js";
import { clamp, spotOf } from "../lib/shapes.js";

const CARDS_ACROSS = 5.5; // the box's shorter side: the pile, and enough of each arm to follow it
const RING_CARDS = 1.6;
const NAME_BEHIND_CARDS = 1.5; // from the fingertips, so that a name hides no card
const UNSEEN_S = 0.25; // an arm that has no point this near in time is hidden, or not there yet
const MARGIN_PX = 6;

const placed = (element, [x, y]) => Object.assign(element.style, { left: `${x}px`, top: `${y}px` });

/** `arms` are players with their paths, which may be empty. `showAt` moves their names. */
export function closeup(hand, video, spot, arms) {
  const ring = spot && h("span.ring");
  const tags = spot ? arms.map((arm) => tagOf(hand, arm)) : [];
  const box = h("div.closeup", {}, video, ring, ...tags.map(({ tip, name }) => [tip, name]));
  let now = 0;

  box.showAt = (t) => {
    now = t;
    const room = [box.clientWidth, box.clientHeight];
    const { size, corner, toBox } = framing(hand, spot, room);
    const card = hand.card_length * size[0];
    Object.assign(video.style, { width: `${size[0]}px`, height: `${size[1]}px` });
    placed(video, corner);
    if (!ring) return;
    ring.style.width = `${RING_CARDS * card}px`;
    placed(ring, toBox(spot));
    const taken = [];
    for (const { path, seat, tip, name } of tags) {
      const fingertips = fingertipsAt(path, t);
      const from = toBox(fingertips ?? spot);
      const behind = fingertips ? NAME_BEHIND_CARDS * card : Infinity;
      tip.hidden = !fingertips;
      placed(tip, from);
      taken.push(clearOf(taken, toward(from, toBox(seat ?? spot), behind, name, room), room));
      placed(name, taken.at(-1).at);
    }
  };
  new ResizeObserver(() => box.showAt(now)).observe(box);
  return box;
}

function tagOf({ table }, { player, path }) {
  const index = table.seats.findIndex(({ name }) => name === player);
  return {
    path,
    seat: index < 0 ? null : spotOf(table.seats[index].area, table),
    tip: h(`span.fingertips.seat${index + 1}`),
    name: h(`span.seat-label.seat${index + 1}`, {}, player),
  };
}

/** How large the whole picture is drawn, and where. With no `spot`, all of it shows. */
function framing(hand, spot, room) {
  const picture = hand.table.image_size;
  const fits = room.map((side, axis) => side / picture[axis]);
  const close = Math.min(...room) / (CARDS_ACROSS * hand.card_length * picture[0]);
  const scale = spot ? Math.max(close, ...fits) : Math.min(...fits);
  const size = picture.map((side) => scale * side);
  const corner = size.map((side, axis) =>
    spot
      ? clamp(room[axis] / 2 - spot[axis] * side, room[axis] - side, 0)
      : (room[axis] - side) / 2,
  );
  const toBox = (at) => at.map((share, axis) => corner[axis] + share * size[axis]);
  return { size, corner, toBox };
}

function fingertipsAt(path, t) {
  const next = path.findIndex(([time]) => time >= t);
  const [before, after] = next < 0 ? [path.at(-1), path.at(-1)] : [path[next - 1], path[next]];
  const [from, to] = [before ?? after, after];
  if (!to || Math.min(Math.abs(t - from[0]), Math.abs(to[0] - t)) > UNSEEN_S) return null;
  const share = to[0] > from[0] ? (t - from[0]) / (to[0] - from[0]) : 0;
  return [1, 2].map((axis) => from[axis] + share * (to[axis] - from[axis]));
}

/** A name's place: `distance` from a point toward another, or as far as the box lets it go. */
function toward(from, to, distance, name, room) {
  const half = [name.offsetWidth / 2 + MARGIN_PX, name.offsetHeight / 2 + MARGIN_PX];
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  const way = length ? from.map((at, axis) => (to[axis] - at) / length) : [0, 1];
  const free = way.map((step, axis) =>
    step ? ((step > 0 ? room[axis] - half[axis] : half[axis]) - from[axis]) / step : Infinity,
  );
  const gone = clamp(distance, 0, Math.min(...free));
  const at = from.map((start, axis) =>
    clamp(start + gone * way[axis], half[axis], room[axis] - half[axis]),
  );
  return { at, half };
}

/** Two arms from one side must not have their names on top of each other. */
function clearOf(taken, { at, half }, room) {
  const away = at[1] < room[1] / 2 ? 1 : -1;
  for (const other of taken) {
    const apart = (axis) => half[axis] + other.half[axis] - MARGIN_PX;
    if ([0, 1].every((axis) => Math.abs(at[axis] - other.at[axis]) < apart(axis)))
      at = [at[0], other.at[1] + away * apart(1)];
  }
  return { at, half };
}
