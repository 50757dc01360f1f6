// Taking up an earlier match again, at its own table.

import { post } from "../lib/api.js";
import { askFirst, button } from "../lib/controls.js";
import { goTo, tableOf } from "../lib/seat.js";
import { isKeeper, refresh, state } from "../lib/state.js";
import { listed, namesOf } from "../lib/words.js";

export function resumeButton(match) {
  const resume = async () => {
    await post(`matches/${match.id}/resume?camera=false`);
    await refresh();
    goTo(tableOf(state.board, match.id), "#/score");
  };
  const asked = () => {
    const there = state.board.tables[match.table_number];
    if (!there || there.over) return resume();
    const playing = `${listed(namesOf(there))} are playing at table ${match.table_number}.`;
    return askFirst("Resume", `${playing} Their match is put aside for this one.`, resume);
  };
  return isKeeper() && !match.over && !match.imported && button("Resume", asked, "once");
}
