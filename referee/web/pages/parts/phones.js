// Letting phones join, and what each of them may do.

import { get, pause, put, remove } from "../lib/api.js";
import { button, confirmed, dialog, saving, settingBox, toast } from "../lib/controls.js";
import { h, listLine, part, row, select, stack } from "../lib/dom.js";
import { loader } from "../lib/loader.js";
import { isHost, state } from "../lib/state.js";
import { invitation } from "./invitation.js";

const LOOK_EVERY_MS = 500;
const LET_IN = "Let phones join";
const OWN_COUNTS = "Players may enter their own counts";
const ROLES = [
  ["player", "Player"],
  ["scorekeeper", "Scorekeeper"],
];

export function phonesButton() {
  const open = async () => {
    await put("phones");
    const panel = phones();
    dialog("Phones", panel);
    (async () => {
      for (; panel.isConnected && state.board; await pause(LOOK_EVERY_MS)) panel.update(state.board);
    })();
  };
  return isHost() && button(LET_IN, open);
}

/** Its `update` takes the board. */
export function phones() {
  const code = part("div.stack", (players) =>
    players.length ? invitation(players) : row(button(LET_IN, () => put("phones"), "main.once")),
  );
  const own = part("div", (on) => settingBox(OWN_COUNTS, "own_counts", on));
  const joined = part("div.stack", (guests, open) => [
    guests.length > 0 && h("ul.list", {}, guests.map(guestLine)),
    open &&
      row(
        confirmed(
          "Make a new code",
          "Every phone must scan a new code, the camera too.",
          () => remove("guests"),
          "There is a new code.",
        ),
        confirmed("Keep phones out", "No phone can reach the referee, the camera neither.", () =>
          remove("phones"),
        ),
      ),
  ]);
  const loading = loader(async () => {
    const { players, guests } = await get("guests");
    code.show(players);
    joined.show(guests, players.length > 0);
  });
  const element = stack(loading, code, own, joined);
  element.update = (board) => {
    own.show(board.own_counts);
    loading.update(board);
  };
  return element;
}

function guestLine({ id, name, role }) {
  const onchange = saving(({ value }) => put(`guests/${id}`, { role: value }));
  const appoint =
    role !== "camera" && select(ROLES, role, { onchange, "aria-label": `What ${name} may do` });
  const sendAway = () => remove(`guests/${id}`).then(() => toast(`${name} is removed.`));
  const dismiss = button("Remove", sendAway, "once", { "aria-label": `Remove ${name}` });
  return listLine(name, row(appoint, dismiss));
}
