// A match's score: the one being played, or one from the history.

import { get, post } from "../lib/api.js";
import { button, dialog } from "../lib/controls.js";
import { download, fill, grid, h, hint, link, panel, part, row } from "../lib/dom.js";
import { isHost, isKeeper, refresh, state } from "../lib/state.js";
import { counted, day, nameOf, own, plain, ranked, signed, tag, victory } from "../lib/words.js";
import { chart } from "../parts/chart.js";
import { endTheNight, shareButton } from "../parts/farewell.js";
import { typedHand } from "../parts/typed.js";

export function resumeButton(match) {
  const resume = async () => {
    await post(`matches/${match.id}/resume`);
    await refresh();
    location.hash = "#/score";
  };
  return isKeeper() && !match.winners.length && !match.imported && button("Resume", resume);
}

export function matchView(id) {
  const standings = part("section", standingsOf);
  const entry = part(
    "section",
    (names, rules) => names && [h("h2", {}, "Add a hand"), typedHand(names, rules)],
  );
  const actions = part("div.row", actionsOf);
  const hands = part("div.stack", handsOf);
  const view = h("div.columns.even", {}, h("div.stack", {}, standings, entry, actions), hands);
  const show = (match) => {
    const current = match.id === state.board.match?.id;
    const typing = current && isKeeper() && !match.winners.length && !state.board.camera;
    standings.show(match);
    entry.show(typing && match.roster.map(nameOf), match.rules);
    actions.show(match, current, typing);
    hands.show(match);
  };
  let revision;
  view.update = (board) => {
    if (!id) show(board.match);
    else if (revision !== board.revision)
      get(`matches/${id}`).then(show, (error) => fill(view, hint(error.message)));
    revision = board.revision;
  };
  return view;
}

function standingsOf(match) {
  const playing = match.roster.map(nameOf);
  const line = ([name, total]) => [
    [
      name,
      match.winners.includes(name) && tag("winner"),
      !playing.includes(name) && tag("left", "quiet"),
    ],
    h("span.points", {}, plain(total)),
  ];
  const goal = match.rules.target ? `Playing to ${match.rules.target}` : "Each hand is a game";
  return [
    match.winners.length > 0 && h("p.status", { role: "status" }, victory(match)),
    h("h2", {}, `${goal}, after ${counted(match.played, "hand")}`),
    grid(["Player", "Total"], ranked(match.totals).map(line), "scores"),
    hint(`Begun ${day(match.started)}`),
  ];
}

function actionsOf(match, current, typing) {
  const won = match.winners.length > 0;
  const type = () =>
    dialog("Add a hand", (close) => typedHand(match.roster.map(nameOf), match.rules, close));
  return [
    current &&
      isKeeper() && [
        won && button("Play again", () => post("matches/again"), "main"),
        !won && !typing && button("Type a hand in", type),
        link("New match", "#/setup/new"),
      ],
    !current && resumeButton(match),
    current && isHost() ? endTheNight() : shareButton(match),
    download("CSV", `/api/matches/${match.id}/scores.csv`),
    download("JSON", `/api/matches/${match.id}/scores.json`),
  ];
}

function handsOf(match) {
  if (!match.hands.length) return panel("Hands", hint("None has been played yet."));
  const names = Object.keys(match.totals);
  const cell = (hand) => (name) => {
    const points = own(hand.points, name);
    if (points === undefined || !hand.counts) return "–";
    return [signed(points), hand.caller === name && " ★", hand.unsure.includes(name) && " ?"];
  };
  const line = (hand, index) => [
    [link(`Hand ${index + 1}`, `#/hand/${hand.id}`, "small"), hand.void && tag("void", "quiet")],
    ...names.map(cell(hand)),
  ];
  return [
    match.played > 0 && panel("Toward the target", chart(match)),
    panel(
      "Hands",
      grid(["Hand", ...names], match.hands.map(line).reverse(), "hands"),
      hint("★ called Nertz. ? is unsure. Open a hand to replay or correct it."),
    ),
  ];
}
