// On a club night: tells a page when its table gets other players, and a player where they sit.

import { button, toast } from "../lib/controls.js";
import { h, part } from "../lib/dom.js";
import { goTo } from "../lib/seat.js";
import { ownSide } from "../lib/state.js";
import { listed, namesOf } from "../lib/words.js";

/** Where this phone's player sits. One who has won and moved on is at the later match. */
export function playersTable({ tables }) {
  const theirs = Object.entries(tables).filter(([, match]) => ownSide(match));
  const [latest] = theirs.sort(([, a], [, b]) => a.over - b.over || b.id - a.id);
  return latest ? Number(latest[0]) : null;
}

export function whereabouts() {
  const element = part("div", (table) => {
    const go = button(`Go to table ${table}`, () => goTo(table), "small");
    return table && h("p.banner.calm", { role: "status" }, `You play at table ${table}. `, go);
  });
  let before = {};
  element.update = (board) => {
    const { table, match } = board;
    const own = playersTable(board);
    element.show(own !== table && own);
    element.hidden = !own || own === table;
    const replaced = table && table === before.table && match && match.id !== before.match?.id;
    const rolledOn = match?.games.some((game) => game.match === before.match?.id);
    if (replaced && !rolledOn) toast(`Table ${table} now has a match of ${listed(namesOf(match))}.`);
    before = board;
  };
  return element;
}
