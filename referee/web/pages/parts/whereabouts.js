// Tells a page when its table gets another match, and a player at a club where they sit.

import { button, toast } from "../lib/controls.js";
import { h, link, part } from "../lib/dom.js";
import { goTo } from "../lib/seat.js";
import { isOpen, ownSide } from "../lib/state.js";
import { listed, namesOf } from "../lib/words.js";
import { dropDraft, halfTyped } from "./typed_drafts.js";

const notice = (...words) => h("p.banner.calm.row", { role: "status" }, words);

/** Where this phone's player sits. One who has won and moved on is at the later match. */
export function playersTable({ tables }) {
  const theirs = Object.entries(tables).filter(([, match]) => ownSide(match));
  const [latest] = theirs.sort(([, a], [, b]) => a.over - b.over || b.id - a.id);
  return latest ? Number(latest[0]) : null;
}

export function whereabouts() {
  const element = part("div", (table, stranded) => [
    table &&
      notice(
        `You play at table ${table}. `,
        button(`Go to table ${table}`, () => goTo(table)),
      ),
    stranded.map(({ id, typed }) =>
      notice(
        `A hand was not added before its match left the table: ${typed}. `,
        link("Open that match", `#/score/${id}`),
        button("Discard it", () => element.update(before, dropDraft(id))),
      ),
    ),
  ]);
  let before = {};
  element.update = (board) => {
    const { table, match } = board;
    const own = playersTable(board);
    const isShown = ({ id }) => location.hash === `#/score/${id}`;
    const stranded = halfTyped().filter((draft) => !isOpen(draft) && !isShown(draft));
    element.show(own !== table && own, stranded);
    const replaced = table && table === before.table && match && match.id !== before.match?.id;
    const rolledOn = match?.games.some((game) => game.match === before.match?.id);
    if (replaced && !rolledOn)
      toast(`Table ${table} now has a match of ${listed(namesOf(match))}.`);
    before = board;
  };
  return element;
}
