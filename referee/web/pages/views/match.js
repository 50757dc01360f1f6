// A match's score: the one being played, or one from the history.

import { get, remove } from "../lib/api.js";
import { button, confirmed, menu } from "../lib/controls.js";
import {
  download,
  fill,
  folded,
  grid,
  h,
  hint,
  link,
  panel,
  part,
  row,
  stack,
  twoColumns,
} from "../lib/dom.js";
import { loader } from "../lib/loader.js";
import { goTo, placeOf, tableOf } from "../lib/seat.js";
import { isHost, isKeeper, isOpen, state } from "../lib/state.js";
import { isVoiceOn } from "../lib/voice.js";
import {
  date,
  day,
  deals,
  handName,
  namesOf,
  own,
  progress,
  signed,
  tag,
  tie,
  victory,
} from "../lib/words.js";
import { afterShout } from "../parts/after_shout.js";
import { adjustButton, adjustments, finishButton, groupButton } from "../parts/amend.js";
import { countdownButton } from "../parts/announcer.js";
import { chart } from "../parts/chart.js";
import { endTheNight, shareButton } from "../parts/farewell.js";
import { ownCount } from "../parts/own_count.js";
import { phonesButton } from "../parts/phones.js";
import { photoHand } from "../parts/photo_hand.js";
import { askButton, canAsk } from "../parts/quarrel.js";
import { leftForLater, request } from "../parts/request.js";
import { resumeButton } from "../parts/resume.js";
import { standingsGrid } from "../parts/standings.js";
import { isOver, typedHand } from "../parts/typed.js";
import { halfTyped } from "../parts/typed_drafts.js";
import { newMatchLink, sameAsLastTime } from "./welcome.js";

const MISSED = "Add a hand that the camera missed";

export function matchView(id) {
  const standings = part("section.foremost", standingsOf);
  let adding, typed, latest;
  const entry = part("section.foremost", (id, names, rules, foldedAs, late) => {
    adding = typed = null;
    if (!id) return null;
    if (late) return [h("h2", {}, "Add a late hand"), (typed = typedHand(latest, names, rules))];
    const build = () =>
      (adding = photoHand(id, names, rules, (typed = typedHand(latest, names, rules))));
    if (!foldedAs) return [h("h2", {}, "Add a hand"), build()];
    const inside = h("div");
    const closed = folded(foldedAs, inside);
    closed.addEventListener("toggle", () => {
      if (!adding) fill(inside, build());
      adding.update(state);
    });
    return closed;
  });
  const asking = part("div.row.calls", (can) => can && askButton());
  const actions = part("div.row", actionsOf);
  const hands = part("div.stack", handsOf);
  const [shouted, asked, own] = [afterShout(), request(), ownCount()];
  const loading = loader(async () => show(await get(`matches/${id}`)));
  const columns = twoColumns([asking, standings, asked, actions], [own, entry, hands], "even");
  const view = stack(loading, shouted, columns);
  const show = (match) => {
    const { board } = state;
    const current = match.id === board.match?.id;
    const halfDone = halfTyped().some((draft) => draft.id === match.id);
    const late = !isOpen(match) && !match.over && halfDone;
    latest = match;
    const open = current && !isOver(match.id);
    shouted.update(current ? board : {});
    asked.update(shouted.hidden ? { match } : {});
    standings.show(match, current, isVoiceOn(), shouted.hidden, isOpen(match));
    asking.show(current && canAsk(board));
    own.update(open && board.own_counts && !isKeeper() && !board.camera ? match : undefined);
    // Or its photo and its counts would be taken for those of the hand on the screen.
    const foldedAs = board.camera ? MISSED : !shouted.hidden && "Add the next hand";
    entry.show(
      (open || late) && isKeeper() && match.id,
      namesOf(match),
      match.rules,
      foldedAs,
      late,
    );
    typed?.update(match);
    adding?.update(state);
    actions.show(match, current, isOpen(match), tableOf(board, match.id));
    hands.show(match);
  };
  view.update = (board) => (id ? loading.update(board) : show(board.match));
  return view;
}

function standingsOf(match, current, voice, reminding, open) {
  const number = (current && state.board.table) || match.table_number;
  const table = number ? `Table ${number}: ` : "";
  const dealing = current && !isOver(match.id);
  return [
    !open && !match.over && !match.imported && h("p.verdict", {}, "This match is put aside."),
    match.over && h("p.status", { role: "status" }, victory(match)),
    match.level.length > 0 && h("p.status", { role: "status" }, tie(match)),
    h("h2", {}, table, progress(match)),
    standingsGrid(match, !match.paper && match.hands.findLast((n) => n.counts && !n.after_end)),
    reminding && leftForLater(match, null, current && match.pending_before),
    dealing && row(h("p.verdict", {}, deals(match)), voice && countdownButton()),
    hint(
      match.paper ? date(match.started) : `Begun ${day(match.started)}`,
      match.group && `, in ${match.group}`,
    ),
  ];
}

function actionsOf(match, current, open, table) {
  const over = match.over && !match.tally;
  const discard = async () => {
    await remove(`matches/${match.id}`);
    location.hash = "#/history";
  };
  const question = "The match, its hands and their footage are deleted for good.";
  return [
    current &&
      isKeeper() && [
        over && sameAsLastTime(placeOf({ match }), "Play again", "#/score"),
        newMatchLink(),
        phonesButton(),
      ],
    !open && resumeButton(match),
    open && !current && button("Go to its table", () => goTo(table, "#/score")),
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
          "★ called Nertz. ? needs a check. ",
          match.rules.king_bonus > 0 && "K is kings played. ",
          `Open a hand to replay ${isKeeper() ? "or correct " : ""}it.`,
        ),
    ),
    rest,
  ];
}
