// Setting up, in three steps that can be taken in any order once there is a match.

import { h, hint, link, panel, part, row, stack } from "../lib/dom.js";
import { hasCamera } from "../lib/seat.js";
import { isHost, state } from "../lib/state.js";
import { bringCamera } from "../views/tables.js";
import { cameraStep } from "./camera.js";
import { playersStep } from "./players.js";
import { tableStep } from "./table.js";

const STEPS = [
  ["players", "Players", playersStep],
  ["camera", "Camera", cameraStep],
  ["table", "Table", tableStep],
];

export function setupView(asked) {
  const fresh = asked === "new" || !state.board.match;
  const [current, , build] = (!fresh && STEPS.find(([name]) => name === asked)) || STEPS[0];
  const barred = current === "camera" && !isHost();
  const { table } = state.board;
  const elsewhere = ["camera", "table"].includes(current) && !hasCamera(state.board);
  const step = barred
    ? panel("Camera", hint("Only the host chooses the camera."))
    : elsewhere
      ? panel(
          "Camera",
          hint("It serves one table at a time."),
          row(bringCamera(table, state.board.match)),
        )
      : build(current === "players" ? fresh : undefined);
  const idle = (name) => name === "camera" && !isHost();
  const crumbs = part(
    "nav.row.steps",
    (done, filming) =>
      STEPS.filter(([name]) => !fresh && (filming || name !== "table")).map(
        ([name, label], index) => {
          const text = `${done[name] ? "✓" : index + 1} ${label}`;
          const crumb = idle(name)
            ? h("span.button.idle", {}, text)
            : link(text, `#/setup/${name}`);
          if (name === current) crumb.setAttribute("aria-current", "step");
          return crumb;
        },
      ),
    { "aria-label": "Steps" },
  );
  const view = stack(crumbs, step);
  view.update = (board) => {
    const { match, camera } = board;
    const table = !!camera && !camera.needs_table && !match?.seats_guessed;
    crumbs.show({ players: true, camera: !!camera?.size, table }, !!camera || current === "table");
    step.update?.(board);
  };
  return view;
}
