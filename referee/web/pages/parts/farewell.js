// Ending the night: the camera stops, and the standings become a picture to share.

import { get, remove } from "../lib/api.js";
import { button, confirmed, dialog } from "../lib/controls.js";
import { h, hint, row, save } from "../lib/dom.js";
import { refresh, state } from "../lib/state.js";
import { counted, day, plain, ranked, victory } from "../lib/words.js";

const [WIDTH, MARGIN, HEAD, LINE] = [1080, 80, 300, 110];
const TONIGHT_H = 12;
const FILE = "nertz-standings.png";

export function endTheNight() {
  return button("End the night", async () => {
    await remove("camera");
    await refresh();
    const [{ matches }, { used_gb }] = await Promise.all([get("matches"), get("settings")]);
    const current = state.board.match;
    const match = current.played
      ? current
      : (matches.find((m) => m.played && !m.imported) ?? current);
    const wipe = () => remove(`footage?hours=${TONIGHT_H}`);
    const question = `The video, sound and photos of the last ${TONIGHT_H} hours go. The scores stay.`;
    dialog("Good night", () => [
      hint(
        `The camera is off. ${match.winners.length ? "" : "The match is kept, to go on with next time."}`,
      ),
      standings(
        match,
        used_gb > 0 &&
          confirmed("Delete tonight's footage", question, wipe, "Tonight's footage is deleted."),
      ),
    ]);
  });
}

export const shareButton = (match) =>
  button("Standings picture", () => dialog("Standings", () => standings(match)));

function standings(match, ...more) {
  const canvas = drawn(match);
  const share = async () => {
    const blob = await new Promise((resolve) => canvas.toBlob(resolve));
    const files = [new File([blob], FILE, { type: blob.type })];
    await navigator.share({ files }).catch(() => {}); // they changed their mind
  };
  const saving = button("Save the picture", () => save(canvas.toDataURL(), FILE), "main");
  return [canvas, row(saving, navigator.canShare && button("Share", share), more)];
}

function drawn(match) {
  const lines = ranked(match.totals);
  const height = HEAD + LINE * lines.length;
  const canvas = h("canvas.standings", {
    width: WIDTH,
    height,
    role: "img",
    "aria-label": "The standings",
  });
  const pen = canvas.getContext("2d");
  const ink = (name) =>
    (pen.fillStyle = getComputedStyle(document.body).getPropertyValue(`--${name}`));
  const write = (text, y, size, color, right = false, room = WIDTH - 2 * MARGIN) => {
    ink(color);
    pen.font = `600 ${size}px system-ui, sans-serif`;
    size *= Math.max(0.5, Math.min(1, room / pen.measureText(text).width));
    Object.assign(pen, {
      font: `600 ${size}px system-ui, sans-serif`,
      textAlign: right ? "right" : "left",
    });
    pen.fillText(text, right ? WIDTH - MARGIN : MARGIN, y, room);
  };
  ink("felt");
  pen.fillRect(0, 0, WIDTH, height);
  write(match.winners.length ? victory(match) : "Nertz standings", 130, 72, "gold");
  write(`${day(match.started)}, after ${counted(match.played, "hand")}`, 195, 34, "faint");
  lines.forEach(([name, total], index) => {
    const [y, place] = [HEAD + LINE * index + 20, lines.findIndex((line) => line[1] === total) + 1];
    ink("line");
    pen.fillRect(MARGIN, y - 75, WIDTH - 2 * MARGIN, 2);
    write(`${place}.  ${name}`, y, 56, "chalk", false, WIDTH - 5 * MARGIN);
    write(plain(total), y, 56, "gold", true);
  });
  return canvas;
}
