// The dashboard: which view is shown, and what goes on behind all of them.

import { get } from "./lib/api.js";
import { button, closeDialogs, menu, toast } from "./lib/controls.js";
import { fill, h, link, part } from "./lib/dom.js";
import { invitationCode, reloadOnNewCode } from "./lib/joining.js";
import { listen } from "./lib/microphone.js";
import { hasCamera, ownTable, startAt } from "./lib/seat.js";
import { follow, isHost, isKeeper, lookAgain, state } from "./lib/state.js";
import { keepVigil } from "./lib/vigil.js";
import { canSpeak, isVoiceOn, switchVoice, voiceState } from "./lib/voice.js";
import { announcer } from "./parts/announcer.js";
import { banners } from "./parts/banners.js";
import { callBySpaceBar } from "./parts/call.js";
import { ownCamera } from "./parts/own_camera.js";
import { phonesButton } from "./parts/phones.js";
import { quarrelScreen } from "./parts/quarrel.js";
import { videoButton } from "./parts/video_choice.js";
import { vigilNotice } from "./parts/vigil_notice.js";
import { playersTable, whereabouts } from "./parts/whereabouts.js";
import { whoButton } from "./parts/who.js";
import { setupView } from "./setup/steps.js";
import { clubView } from "./views/club.js";
import { handView } from "./views/hand.js";
import { historyView } from "./views/history.js";
import { joinView, strangerView, welcomeView } from "./views/welcome.js";
import { matchView } from "./views/match.js";
import { membersView } from "./views/members.js";
import { paperView } from "./views/paper.js";
import { playerView } from "./views/player.js";
import { settingsView } from "./views/settings.js";
import { startView } from "./views/start.js";
import { tableView } from "./views/table.js";
import { closedView, tablesView } from "./views/tables.js";
import { tvView } from "./views/tv.js";
import { videoView } from "./views/video.js";

// A view is an element. If it has `update`, that is called with each board.
const VIEWS = {
  welcome: welcomeView,
  start: startView,
  table: tableView,
  score: matchView,
  hand: handView,
  history: historyView,
  setup: setupView,
  settings: settingsView,
  club: clubView,
  tables: tablesView,
  closed: closedView,
  members: membersView,
  paper: paperView,
  player: playerView,
  tv: tvView,
  video: videoView,
};
const OF_A_TABLE = ["welcome", "start", "table", "setup", "video"];
const isFilming = () => isHost() && hasCamera(state.board);
const ALLOWED = {
  setup: isKeeper,
  club: isKeeper,
  paper: isKeeper,
  settings: isHost,
  start: isFilming,
  video: isFilming,
  tables: () => state.board.numbers.length > 0,
  closed: () => false,
};
const hasChosen = () => Boolean(state.board.table) || !state.board.astray;
const TABS = [
  ["table", "Camera", () => Boolean(state.board.camera)],
  ["score", "Score", hasChosen],
  ["tables", "Tables"],
  ["history", "History"],
  ["setup", "Set up", hasChosen],
];
const isAllowed = (name) => ALLOWED[name]?.() ?? true;

const main = part("main", viewOf);
document.querySelector("main").replaceWith(main);
const warnings = document.querySelector("#banners").appendChild(banners());
warnings.after(vigilNotice(), vigilNotice({ of: voiceState }));
const where = whereabouts();
warnings.after(where);
main.after(ownCamera());
const tabs = document
  .querySelector("nav")
  .appendChild(
    part("div.tabs", (current, allowed) =>
      allowed.map(([name, label]) =>
        h("a", { href: `#/${name}`, "aria-current": name === current && "page" }, label),
      ),
    ),
  );
const extras = document.querySelector("nav").appendChild(part("div", extrasOf));
const [announce, showQuarrel] = [announcer(), quarrelScreen()];
const title = document.title;
let view;

function viewOf(name, argument) {
  scrollTo(0, 0);
  return (view = name ? VIEWS[name](argument) : strangerView());
}

function extrasOf(role, voice, playing, filming) {
  const toggle = () => {
    switchVoice(!voice);
    show();
  };
  const fullScreen = () => document.documentElement.requestFullscreen?.().catch(() => {});
  return (
    role &&
    menu(
      canSpeak() && button("Voice", toggle, "", { "aria-pressed": String(voice) }),
      h("a.button", { href: "#/tv", onclick: fullScreen }, "Show on a TV"),
      phonesButton(),
      playing && !isHost() && whoButton(),
      filming && videoButton(),
      isKeeper() && link("Club night", "#/club"),
      isHost() && link("Settings", "#/settings"),
    )
  );
}

function route() {
  const { match, camera, astray, table } = state.board;
  const [, asked, argument] = location.hash.split("/");
  const usual = camera ? "table" : "score";
  const name = Object.hasOwn(VIEWS, asked) && isAllowed(asked) ? asked : usual;
  const needsMatch = name === "table" || (name === "score" && !argument);
  if (astray && (needsMatch || OF_A_TABLE.includes(name))) return [table ? "closed" : "tables"];
  return needsMatch && !match ? ["welcome"] : [name, argument];
}

function show() {
  const { me, board } = state;
  warnings.update();
  if (me && !me.role) {
    tabs.show(null, []);
    extras.show(null);
    showQuarrel(null);
    main.show(null);
  }
  if (!(me?.role && board)) return;
  if (me.role === "player" && !board.table && playersTable(board)) {
    startAt(playersTable(board));
    return lookAgain();
  }
  const [name, argument] = route();
  document.title = board.table ? `Table ${board.table}: ${title}` : title;
  main.show(name, argument, me.role, board.table, name === "setup" && hasCamera(board));
  const isShown = ([tab, , wanted]) => isAllowed(tab) && (tab === name || (wanted?.() ?? true));
  tabs.show(name, TABS.filter(isShown));
  extras.show(me.role, isVoiceOn(), Boolean(board.match), isFilming());
  where.update(name === "tv" ? { tables: {} } : board);
  document.body.classList.toggle("on-tv", name === "tv");
  view.update?.(board);
  showQuarrel(board, name === "tv");
  announce(board, name === "tv");
  const source = isHost() && board.filming?.source;
  const screen = Boolean(board.filming) || name === "tv";
  keepVigil({ screen, alarm: Boolean(source || (isHost() && board.alarm)) });
  const wantsSound = board.sound && source && source !== "phone"; // a phone listens for itself
  listen(wantsSound, (reason) => toast(reason, "bad"));
}

reloadOnNewCode();
if (invitationCode()) {
  const me = await get("me").catch(() => ({}));
  await new Promise((joined) => fill(main, joinView(me.role !== "camera" && me.name, joined)));
}
window.onhashchange = () => {
  if (invitationCode()) return;
  closeDialogs();
  lookAgain();
};
window.onpopstate = () => state.board && state.board.table !== ownTable() && window.onhashchange();
document.onfullscreenchange = () => {
  if (!document.fullscreenElement && location.hash === "#/tv") location.hash = "#/";
};
// A page that was reloaded is no longer in full screen, so the browser has nothing to leave.
addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || location.hash !== "#/tv") return;
  event.preventDefault();
  location.hash = "#/";
});
callBySpaceBar();
follow(show);
