// A match's score: the one being played, or one from the history.

import { get, post, remove } from "../lib/api.js";
import { button, confirmed, dialog, menu } from "../lib/controls.js";
import { download, grid, h, hint, link, panel, part } from "../lib/dom.js";
import { loader } from "../lib/loader.js";
import { isHost, isKeeper, isOpen, refresh, state } from "../lib/state.js";
import { isVoiceOn } from "../lib/voice.js";
import {
  date,
  day,
  deals,
  handName,
  nameOf,
  own,
  progress,
  signed,
  tag,
  tie,
  victory,
} from "../lib/words.js";
import { adjustButton, adjustments, finishButton, groupButton } from "../parts/amend.js";
import { countdownButton } from "../parts/announcer.js";
import { chart } from "../parts/chart.js";
import { decider } from "../parts/decider.js";
import { endTheNight, shareButton } from "../parts/farewell.js";
import { photoHand } from "../parts/photo_hand.js";
import { askButton, canAsk } from "../parts/quarrel.js";
import { standingsGrid } from "../parts/standings.js";
import { isOver, typedHand } from "../parts/typed.js";
import { videoButton } from "../parts/video_choice.js";
import { sameAsLastTime } from "./welcome.js";

export function resumeButton(match) {
  const resume = async () => {
    await post(`matches/${match.id}/resume`);
    await refresh();
    location.hash = "#/score";
  };
  return isKeeper() && !match.over && !match.imported && button("Resume", resume, "once");
}

export function matchView(id) {
  const standings = part("section", standingsOf);
  let adding;
  const entry = part("section", (id, names, rules) => {
    adding = id && photoHand(id, names, rules, typedHand(id, names, rules));
    return id && [h("h2", {}, "Add a hand"), adding];
  });
  const asking = part("div.row.calls", (can) => can && askButton());
  const actions = part("div.row", actionsOf);
  const hands = part("div.stack", handsOf);
  const deciding = decider();
  const loading = loader(async () => show(await get(`matches/${id}`)));
  const view = h(
    "div.columns.even",
    {},
    h("div.stack", {}, loading, asking, standings, deciding, entry, actions),
    hands,
  );
  const show = (match) => {
    const current = match.id === state.board.match?.id;
    const typing = current && isKeeper() && !isOver(match.id) && !state.board.camera;
    standings.show(match, current, isVoiceOn());
    asking.show(current && canAsk(state.board));
    deciding.update(state.board, match);
    entry.show(typing && match.id, match.roster.map(nameOf), match.rules);
    if (adding) adding.update(state);
    actions.show(match, current, typing, isOpen(match));
    hands.show(match);
  };
  view.update = (board) => (id ? loading.update(board) : show(board.match));
  return view;
}

function standingsOf(match, current, voice) {
  const table = current && state.board.table ? `Table ${state.board.table}: ` : "";
  const dealing = current && !isOver(match.id);
  return [
    match.over && h("p.status", { role: "status" }, victory(match)),
    match.level.length > 0 && h("p.status", { role: "status" }, tie(match)),
    h("h2", {}, table, progress(match)),
    standingsGrid(match),
    dealing && h("div.row", {}, h("p.verdict", {}, deals(match)), voice && countdownButton()),
    hint(
      match.paper ? date(match.started) : `Begun ${day(match.started)}`,
      match.group && `, in ${match.group}`,
    ),
  ];
}

function actionsOf(match, current, typing, open) {
  const over = match.over && !match.tally;
  const type = () =>
    dialog("Add a hand", (close) =>
      typedHand(match.id, match.roster.map(nameOf), match.rules, close),
    );
  const discard = async () => {
    await remove(`matches/${match.id}`);
    location.hash = "#/history";
  };
  const question = "The match, its hands and their footage are deleted for good.";
  return [
    current &&
      isKeeper() && [
        over && !match.decider && sameAsLastTime("Play again", match.id, "#/score"),
        !over && !typing && button("Type a hand in", type),
        link("New match", "#/setup/new"),
        videoButton(),
      ],
    !open && resumeButton(match),
    current && isHost() ? endTheNight() : shareButton(!current && match),
    menu(
      isKeeper() &&
        !match.imported && [
          adjustButton(match),
          finishButton(match),
          groupButton(match),
          match.paper && link("Correct it", `#/paper/${match.id}`),
        ],
      download("CSV", `/api/matches/${match.id}/scores.csv`),
      download("JSON", `/api/matches/${match.id}/scores.json`),
      isHost() && confirmed("Delete", question, discard, "The match is deleted."),
    ),
  ];
}

function gamesOf({ id, games, tally }) {
  const names = Object.keys(tally);
  const line = ({ match, number, totals, winners }) => [
    link(`Game ${number}`, `#/score/${match}`, "small"),
    ...names.map((name) => {
      const points = own(totals, name);
      return points === undefined
        ? "–"
        : h(winners.includes(name) ? "strong.won" : "span", {}, signed(points));
    }),
  ];
  const earlier = games.filter(({ match }) => match !== id);
  return (
    earlier.length > 0 &&
    panel("Earlier games", grid(["Game", ...names], earlier.map(line).reverse(), "hands"))
  );
}

function handsOf(match) {
  const rest = [adjustments(match), match.tally && gamesOf(match)];
  if (match.paper?.totals_only) return rest;
  if (!match.hands.length) return [panel("Hands", hint("None has been played yet.")), rest];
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
      match.paper ? handName(hand) : link(handName(hand), `#/hand/${hand.id}`, "small"),
      hand.after_end && hand.counts && tag("after the end", "quiet"),
    ],
    ...names.map(cell(hand)),
  ];
  return [
    match.played > 0 &&
      !match.tally &&
      panel(match.target ? "Toward the target" : "Hand by hand", chart(match)),
    panel(
      "Hands",
      grid(["Hand", ...names], match.hands.map(line).reverse(), "hands"),
      !match.paper &&
        hint(
          "★ called Nertz. ? is unsure. ",
          match.rules.king_bonus > 0 && "K is kings played. ",
          `Open a hand to replay ${isKeeper() ? "or correct " : ""}it.`,
        ),
    ),
    rest,
  ];
}
