// The dashboard: which view is shown, and what goes on behind all of them.

import { get } from "./lib/api.js";
import { toast } from "./lib/controls.js";
import { fill, h, part } from "./lib/dom.js";
import { invitationCode, reloadOnNewCode } from "./lib/joining.js";
import { listen } from "./lib/microphone.js";
import { follow, isHost, isKeeper, state } from "./lib/state.js";
import { keepVigil } from "./lib/vigil.js";
import { banners } from "./parts/banners.js";
import { callBySpaceBar } from "./parts/call.js";
import { ownCamera } from "./parts/own_camera.js";
import { vigilNotice } from "./parts/vigil_notice.js";
import { setupView } from "./setup/steps.js";
import { handView } from "./views/hand.js";
import { historyView } from "./views/history.js";
import { joinView, strangerView, welcomeView } from "./views/welcome.js";
import { matchView } from "./views/match.js";
import { settingsView } from "./views/settings.js";
import { tableView } from "./views/table.js";

// A view is an element. If it has `update`, that is called with each board.
const VIEWS = {
  welcome: welcomeView,
  table: tableView,
  score: matchView,
  hand: handView,
  history: historyView,
  setup: setupView,
  settings: settingsView,
};
const TABS = [
  ["table", "Table", () => true],
  ["score", "Score", () => true],
  ["history", "History", () => true],
  ["setup", "Set up", isKeeper],
  ["settings", "Settings", isHost],
];

const main = document.querySelector("main");
const warnings = document.querySelector("#banners").appendChild(banners());
warnings.after(vigilNotice());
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
let view, shown;

function route() {
  const { match, camera } = state.board;
  const [, asked, argument] = location.hash.split("/");
  const barred = TABS.some(([name, , allowed]) => name === asked && !allowed());
  const name = Object.hasOwn(VIEWS, asked) && !barred ? asked : camera ? "table" : "score";
  const needsMatch = name === "table" || (name === "score" && !argument);
  return needsMatch && !match ? ["welcome"] : [name, argument];
}

function show() {
  const { me, board } = state;
  warnings.update();
  if (me && !me.role) {
    shown = undefined;
    tabs.show(null, []);
    fill(main, strangerView());
  }
  if (!(me?.role && board)) return;
  const [name, argument] = route();
  const key = [name, argument, me.role].join();
  if (key !== shown) {
    [shown, view] = [key, VIEWS[name](argument)];
    fill(main, view);
    scrollTo(0, 0);
  }
  tabs.show(
    name,
    TABS.filter(([, , allowed]) => allowed()),
  );
  view.update?.(board);
  const source = isHost() && board.camera?.source;
  keepVigil({ screen: Boolean(board.camera), alarm: Boolean(source || (isHost() && board.alarm)) });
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
  document.querySelectorAll("dialog").forEach((box) => box.close());
  show();
};
callBySpaceBar();
follow(show);
