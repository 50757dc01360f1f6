// The ladder, and past matches.

import { get, post } from "../lib/api.js";
import { button, fileButton, menu } from "../lib/controls.js";
import { download, grid, h, hint, link, part, row } from "../lib/dom.js";
import { loader } from "../lib/loader.js";
import { isHost, isKeeper, isOpen } from "../lib/state.js";
import { counted, date, day, plain, playerLink, ranked, tag, victory } from "../lib/words.js";
import { resumeButton } from "../parts/resume.js";
import { figuresOf, NO_RESULTS, seasonFields, seasonQuery } from "../parts/season.js";

const AT_FIRST = 20;

export function historyView() {
  let most = AT_FIRST;
  const imported = async (file) =>
    (location.hash = `#/hand/${(await post("hands/import", file)).id}`);
  const season = part("div", (groups) => seasonFields(groups, climbing.run));
  const rungs = part("div.stack", ladderOf);
  const list = part("div.stack", (matches) => [
    matches.length ? h("ul.list", {}, matches.slice(0, most).map(line)) : hint("None yet."),
    matches.length > most && row(button("Show older ones", () => listing.run((most *= 5)))),
  ]);
  const climbing = loader(async () => {
    season.show(await get("groups"));
    rungs.show(await get(`ladder?${seasonQuery()}`));
  });
  const listing = loader(async () => {
    const { matches } = await get(`matches?newest=${most + 1}`);
    list.show(matches, matches.map(isOpen));
  });
  const more = menu(
    link("Members", "#/members"),
    isKeeper() && link("Enter results from paper", "#/paper"),
    download("Every match as CSV", "/api/results.csv"),
    isHost() && fileButton("Import a hand", ".zip", imported),
  );
  const view = h(
    "div.columns",
    {},
    h("section", {}, h("h2", {}, "Ladder"), season, climbing, rungs),
    h("section", {}, h("div.row.spread", {}, h("h2", {}, "Matches"), more), listing, list),
  );
  view.update = (board) => [climbing, listing].forEach((loading) => loading.update(board));
  return view;
}

function ladderOf(rungs) {
  if (!rungs.length) return hint(NO_RESULTS);
  const headings = ["Player", ...Object.keys(figuresOf(rungs[0]))];
  const line = (rung) => [playerLink(rung), ...Object.values(figuresOf(rung))];
  return [
    grid(headings, rungs.map(line), "ladder"),
    hint("A rating begins at 1000. It rises most when you finish ahead of higher ratings."),
  ];
}

function line(match) {
  const fate = match.imported
    ? "an imported hand"
    : match.over
      ? match.pending.length
        ? "a score must be checked"
        : victory(match)
      : isOpen(match)
        ? "being played"
        : "unfinished";
  const when = match.paper
    ? `${date(match.started)}, from paper`
    : `${day(match.started)}, ${counted(match.played, "hand")}`;
  return h(
    "li.row.spread.unbroken",
    {},
    h(
      "div",
      {},
      h(
        "p",
        {},
        when,
        match.table_number && tag(`table ${match.table_number}`, "quiet"),
        match.group && tag(match.group, "quiet"),
        tag(fate, match.winners.length ? "" : "quiet"),
      ),
      hint(
        ranked(match.totals)
          .map(([name, total]) => `${name} ${plain(total)}`)
          .join(", "),
      ),
    ),
    row(link("Open", `#/score/${match.id}`), !isOpen(match) && resumeButton(match)),
  );
}
