// Which table this page keeps to, on a night with several. It is remembered on the device.

const DRAWER = "table";

export const sitAt = (number) => localStorage.setItem(DRAWER, number);

/** The board as it looks from this page's table. Only one table has the camera. */
export function fromOwnTable(board) {
  const numbers = Object.keys(board.tables);
  const filmed = numbers.find((number) => board.tables[number].id === board.match?.id);
  const chosen = localStorage.getItem(DRAWER);
  const table = numbers.includes(chosen) ? chosen : (filmed ?? (board.match ? null : numbers[0]));
  if (table && table !== chosen) sitAt(table);
  const shared = {
    ...board,
    table,
    filmed,
    filming: board.camera,
    filmedMatch: board.match,
    filmedHand: board.hand,
    filmedQuarrel: board.quarrel,
  };
  if (!table || table === filmed) return shared;
  return { ...shared, match: board.tables[table], hand: null, camera: null, quarrel: null };
}
