// A match's score: the one being played, or one from the history.

import { get, post } from "../lib/api.js";
import { button, dialog } from "../lib/controls.js";
import { download, grid, h, hint, link, panel, part } from "../lib/dom.js";
import { loader } from "../lib/loader.js";
import { isHost, isKeeper, refresh, state } from "../lib/state.js";
import {
  counted,
  day,
  handName,
  nameOf,
  own,
  plain,
  ranked,
  signed,
  tag,
  tie,
  victory,
} from "../lib/words.js";
import { chart } from "../parts/chart.js";
import { endTheNight, shareButton } from "../parts/farewell.js";
import { photoHand } from "../parts/photo_hand.js";
import { typedHand } from "../parts/typed.js";
import { sameAsLastTime } from "./welcome.js";

export function resumeButton(match) {
  const resume = async () => {
    await post(`matches/${match.id}/resume`);
    await refresh();
    location.hash = "#/score";
  };
  return isKeeper() && !match.winners.length && !match.imported && button("Resume", resume, "once");
}

export function matchView(id) {
  const standings = part("section", standingsOf);
  const entry = part(
    "section",
    (id, names, rules) =>
      id && [h("h2", {}, "Add a hand"), photoHand(id, names, rules, typedHand(id, names, rules))],
  );
  const actions = part("div.row", actionsOf);
  const hands = part("div.stack", handsOf);
  const loading = loader(async () => show(await get(`matches/${id}`)));
  const view = h(
    "div.columns.even",
    {},
    h("div.stack", {}, loading, standings, entry, actions),
    hands,
  );
  const show = (match) => {
    const current = match.id === state.board.match?.id;
    const typing = current && isKeeper() && !match.winners.length && !state.board.camera;
    standings.show(match);
    entry.show(typing && match.id, match.roster.map(nameOf), match.rules);
    actions.show(match, current, typing);
    hands.show(match);
  };
  view.update = (board) => (id ? loading.update(board) : show(board.match));
  return view;
}

function standingsOf(match) {
  const line = ([name, total]) => [
    [
      name,
      match.winners.includes(name) && tag("winner"),
      match.left.includes(name) && tag("left", "quiet"),
    ],
    h("span.points", {}, plain(total)),
  ];
  const won = match.winners.length > 0;
  const goal = match.target
    ? `${won ? "Played" : "Playing"} to ${match.target}`
    : "Each hand is a game";
  return [
    won && h("p.status", { role: "status" }, victory(match)),
    match.level.length > 0 && h("p.status", { role: "status" }, tie(match)),
    h("h2", {}, `${goal}, after ${counted(match.played, "hand")}`),
    grid(["Player", "Total"], ranked(match.totals).map(line), "scores.named"),
    hint(`Begun ${day(match.started)}`),
  ];
}

function actionsOf(match, current, typing) {
  const won = match.winners.length > 0;
  const type = () =>
    dialog("Add a hand", (close) =>
      typedHand(match.id, match.roster.map(nameOf), match.rules, close),
    );
  return [
    current &&
      isKeeper() && [
        won && sameAsLastTime("Play again", match.id, "#/score"),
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
  const played = match.hands.flatMap((hand) => Object.keys(hand.points));
  const names = [...new Set([...Object.keys(match.totals), ...played])];
  const cell = (hand) => (name) => {
    const points = own(hand.points, name);
    if (points === undefined || !hand.counts) return "–";
    const kings = match.rules.king_bonus > 0 && own(hand.kings, name);
    const signs = [
      hand.caller === name && " ★",
      kings > 0 && ` K${kings}`,
      hand.unsure.includes(name) && " ?",
    ];
    return h(hand.after_end ? "span.faint" : "span", {}, signed(points), signs);
  };
  const line = (hand) => [
    [
      link(handName(hand), `#/hand/${hand.id}`, "small"),
      hand.after_end && hand.counts && tag("after the end", "quiet"),
    ],
    ...names.map(cell(hand)),
  ];
  return [
    match.played > 0 && panel("Toward the target", chart(match)),
    panel(
      "Hands",
      grid(["Hand", ...names], match.hands.map(line).reverse(), "hands"),
      hint(
        "★ called Nertz. ? is unsure. ",
        match.rules.king_bonus > 0 && "K is kings played. ",
        `Open a hand to replay ${isKeeper() ? "or correct " : ""}it.`,
      ),
    ),
  ];
}
