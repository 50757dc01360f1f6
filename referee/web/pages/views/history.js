// Past matches, and each player's wins.

import { get, post, remove } from "../lib/api.js";
import { button, confirmed, fileButton } from "../lib/controls.js";
import { grid, h, hint, link, panel, part, row } from "../lib/dom.js";
import { loader } from "../lib/loader.js";
import { isHost, state } from "../lib/state.js";
import { counted, day, plain, ranked, tag, victory } from "../lib/words.js";
import { resumeButton } from "./match.js";

const AT_FIRST = 20;

export function historyView() {
  let most = AT_FIRST;
  const imported = async (file) =>
    (location.hash = `#/hand/${(await post("hands/import", file)).id}`);
  const lists = part("div.columns", (history) => [
    panel(
      "Matches",
      history.matches.length
        ? h("ul.list", {}, history.matches.slice(0, most).map(line))
        : hint("None yet."),
      row(
        history.matches.length > most &&
          button("Show older ones", () => lists.show(history, (most *= 5))),
        isHost() && fileButton("Import a hand", ".zip", imported),
      ),
    ),
    history.people.length > 0 &&
      panel(
        "Wins",
        grid(
          ["Player", "Matches", "Wins"],
          history.people.map((p) => [p.name, p.matches, p.wins]),
          "named",
        ),
      ),
  ]);
  const loading = loader(async () => lists.show(await get("matches"), most, state.board.match?.id));
  return Object.assign(h("div.stack", {}, loading, lists), { update: loading.update });
}

function line(match) {
  const current = match.id === state.board.match?.id;
  const fate = match.imported
    ? "an imported hand"
    : match.winners.length
      ? victory(match)
      : current
        ? "being played"
        : "unfinished";
  const question = "The match, its hands and their footage are deleted for good.";
  return h(
    "li.row.spread",
    {},
    h(
      "div",
      {},
      h(
        "p",
        {},
        `${day(match.started)}, ${counted(match.played, "hand")}`,
        tag(fate, match.winners.length ? "" : "quiet"),
      ),
      hint(
        ranked(match.totals)
          .map(([name, total]) => `${name} ${plain(total)}`)
          .join(", "),
      ),
    ),
    row(
      link("Open", `#/score/${match.id}`),
      !current && resumeButton(match),
      isHost() &&
        confirmed("Delete", question, () => remove(`matches/${match.id}`), "The match is deleted."),
    ),
  );
}
