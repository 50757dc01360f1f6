// A drawing of the table at one moment: the top card of each pile, and each seat's plays so far.

import { svg } from "../lib/dom.js";
import { middleOf } from "../lib/shapes.js";
import { cardInk, cardText } from "../lib/words.js";

export function drawn(table, cardLength, tops, scored) {
  if (!table) return null;
  const [width, height] = table.image_size;
  const size = 1.15 * cardLength * width;
  const text = (x, y, scale, kind, content) =>
    svg("text", { x, y, class: kind, "font-size": scale * size }, content);
  const seat = ({ name, area }) => [
    svg("polygon", { class: "area", points: area.join(" ") }),
    text(
      ...middleOf(area),
      0.55,
      "",
      `${name}: ${scored.filter((player) => player === name).length}`,
    ),
  ];
  const pile = ({ card, spot: [x, y] }) =>
    svg(
      "g",
      { transform: `translate(${x * width} ${y * height})` },
      svg("rect", {
        x: -0.42 * size,
        y: -size / 2,
        width: 0.84 * size,
        height: size,
        rx: size / 12,
      }),
      text(0, 0, 0.38, cardInk(card), cardText(card)),
    );
  return svg(
    "svg",
    {
      class: "drawn",
      viewBox: `0 0 ${width} ${height}`,
      role: "img",
      "aria-label": "The piles at this moment",
    },
    svg("polygon", { class: "center", points: table.center.join(" ") }),
    table.seats.map(seat),
    tops.map(pile),
  );
}
