// A round as it is dealt: tables of sides, where a side is the ids of one person or of two.

import { h, listLine, panel, select } from "../lib/dom.js";
import { tag } from "../lib/words.js";
import { MOST_PLAYERS } from "../setup/seat_line.js";

function shuffled(list) {
  const drawn = list.map((item) => [Math.random(), item]);
  return drawn.sort((a, b) => a[0] - b[0]).map(([, item]) => item);
}

/** Tables that differ by at most one side. Nobody is left to play alone. */
export function dealt(ids, size, teams) {
  const order = shuffled(ids);
  const sides = teams
    ? order.flatMap((id, index) => (index % 2 ? [] : [order.slice(index, index + 2)]))
    : order.map((id) => [id]);
  if (ids.length < 2) throw new Error("Tick at least two people.");
  if (sides.length < 2) throw new Error("One team has nobody to play. Tick at least three people.");
  const count = Math.min(Math.ceil(sides.length / size), Math.floor(sides.length / 2));
  return Array.from({ length: count }, (_, table) => sides.filter((_, n) => n % count === table));
}

/** With only the people who are `kept`. A side or a table that is left empty goes. */
export const narrowed = (tables, kept) =>
  tables
    .map((sides) => sides.map((side) => side.filter(kept)).filter((side) => side.length))
    .filter((sides) => sides.length);

/** With the side of the person `id` at the table of that index, which may be a new one. */
export function moved(tables, id, index) {
  const side = tables.flat().find((ids) => ids.includes(id));
  return [...tables, []]
    .map((sides) => sides.filter((other) => other !== side))
    .map((sides, table) => (table === index ? [...sides, side] : sides))
    .filter((sides) => sides.length);
}

/** Why the round can't start. */
export const faultsOf = (tables) =>
  tables.flatMap(({ length }, index) => {
    if (length < 2) return `Table ${index + 1} needs at least two players or teams.`;
    const most = `Table ${index + 1} can have at most ${MOST_PLAYERS} players or teams.`;
    return length > MOST_PLAYERS ? most : [];
  });

/** Here a side is its people. `move` gets the id of one of them, and the index of a table. */
export function dealTiles(tables, move) {
  const places = [...tables, []].map((_, index) => [index, `Table ${index + 1}`]);
  const line = (side, table) => {
    const name = side.map((person) => person.name).join(" & ");
    const onchange = ({ target }) => move(side[0].id, Number(target.value));
    const handicap = !side[1] && side[0].handicap && tag(`deals ${side[0].handicap}`, "quiet");
    const choice = select(places, table, { onchange, "aria-label": `The table of ${name}` });
    return listLine([name, handicap], choice);
  };
  return tables.map((sides, table) => {
    const lines = sides.map((side) => line(side, table));
    return panel(`Table ${table + 1}`, h("ul.list", {}, lines));
  });
}
