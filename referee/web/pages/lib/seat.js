// Which table this page keeps to, on a night with several. It is in the page's address.

export const ownTable = () => Number(new URLSearchParams(location.search).get("table")) || null;

const addressOf = (table, hash) => `${location.pathname}${table ? `?table=${table}` : ""}${hash}`;

/** With no `table`, to the pages of a night that has only one. */
export function goTo(table, hash = "#/") {
  history.pushState(null, "", addressOf(table, hash));
  dispatchEvent(new Event("hashchange"));
}

/** For a page that has no table yet. The Back button passes over it. */
export const startAt = (table) => history.replaceState(null, "", addressOf(table, location.hash));

/** The table at which a match is open. */
export const tableOf = ({ tables }, id) =>
  Number(Object.keys(tables).find((number) => tables[number].id === id)) || null;

/** The query that names where a new match goes, as this board has it. */
export const placeOf = ({ match, table }) => (match ? `match=${match.id}` : `table=${table ?? 0}`);

/**
 * The board as it looks from this page's table. Only one table has the camera.
 * A page is `astray` if its table is closed, or if it has yet to choose one.
 */
export function fromOwnTable(board) {
  const table = ownTable();
  const numbers = Object.keys({ ...board.tables, ...board.empty_tables }).map(Number);
  const shared = {
    ...board,
    table,
    numbers,
    astray: table ? !numbers.includes(table) : numbers.length > 0,
    filming: board.camera,
    filmedMatch: board.match,
    filmedHand: board.hand,
    filmedQuarrel: board.quarrel,
  };
  if (!table && !shared.astray) return shared;
  const own = { match: board.tables[table] ?? null, last_setup: board.empty_tables[table] ?? null };
  const unfilmed = { hand: null, camera: null, quarrel: null };
  return { ...shared, ...own, ...(table && table === board.camera_table ? {} : unfilmed) };
}

/** Whether the camera, if one were chosen, would serve this page's table. */
export const hasCamera = ({ table, camera_table: filmed, astray }) => !astray && table === filmed;
