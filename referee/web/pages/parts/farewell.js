// Ending the night: the camera stops, and each group's standings become a picture and a text.

import { get, remove } from "../lib/api.js";
import { button, confirmed, dialog, toast } from "../lib/controls.js";
import { h, hint, row, save } from "../lib/dom.js";
import { goTo } from "../lib/seat.js";
import { refresh, state } from "../lib/state.js";
import { counted, date, isSameName, plain, ranked, victory } from "../lib/words.js";

const [WIDTH, MARGIN, HEAD, TITLE, LINE] = [1080, 80, 170, 170, 90];
const TALLEST_PX = 15_000; // that a phone's canvas can be
const TONIGHT_H = 12;
const FILE = "nertz-standings.png";

async function tonight() {
  const played = await get("night");
  if (played.length) return played;
  const { matches } = await get("matches?newest=10");
  return matches.filter((match) => match.played && !match.imported).slice(0, 1);
}

export async function closeTables() {
  await remove("tables");
  await refresh();
  goTo(null);
}

const sendAway = () =>
  remove("night").then(() => toast("Tonight's code has ended. Scorekeepers stay."));

export function endTheNight() {
  return button("End the night", async () => {
    const asked = [tonight(), get("settings"), get("me")];
    const [matches, { used_gb }, { lan }] = await Promise.all(asked);
    const { filming, numbers } = state.board;
    await remove("camera");
    await refresh();
    const wipe = () => remove(`footage?hours=${TONIGHT_H}`);
    const question = `The video, sound and photos of the last ${TONIGHT_H} hours go. The scores stay.`;
    const unfinished = matches.some((match) => !match.over);
    dialog(
      "Good night",
      hint(
        filming && "The camera is off. ",
        unfinished && "An unfinished match is kept, to go on with next time.",
      ),
      row(
        numbers.length > 0 && button("Close the tables", closeTables),
        lan && button("Send the players' phones away", sendAway),
        used_gb > 0 &&
          confirmed("Delete tonight's footage", question, wipe, "Tonight's footage is deleted."),
      ),
      byGroup(matches),
    );
  });
}

/** Of one `match`, or else of the whole night. */
export const shareButton = (match) =>
  button("Standings picture", async () =>
    dialog("Standings", byGroup(match ? [match] : await tonight())),
  );

function told(match) {
  const lines = ranked(match.tally ?? match.totals);
  const result = match.tally ? "Games won" : match.over ? victory(match) : "Standings";
  const rank = ([name, total]) => [match.tally ? 0 : Number(match.winners.includes(name)), total];
  const isAhead = (one, other) => (rank(one)[0] - rank(other)[0] || one[1] - other[1]) > 0;
  const placed = lines.map((line) => [
    1 + lines.filter((other) => isAhead(other, line)).length,
    ...line,
  ]);
  const where = match.paper ? "From paper" : match.table_number && `Table ${match.table_number}`;
  return {
    title: where ? `${where}: ${result}` : result,
    note: match.tally || match.paper ? "" : `after ${counted(match.played, "hand")}`,
    lines: placed
      .sort((a, b) => a[0] - b[0])
      .map(([place, name, total]) => [`${place}. ${name}`, plain(total)]),
  };
}

/** A club's picture goes to the club, so no other group is in it. The group in play comes first. */
function byGroup(matches) {
  if (!matches.length) return hint("No hand has been played yet.");
  const { match: own, tables } = state.board;
  const isSame = (one, other) => isSameName(one.group ?? "", other.group ?? "");
  const leads = [own, ...Object.values(tables), ...matches.toSorted((a, b) => b.id - a.id)];
  const groups = leads
    .filter(Boolean)
    .filter((lead, index, all) => all.findIndex((other) => isSame(lead, other)) === index)
    .map((lead) => matches.filter((match) => isSame(match, lead)))
    .filter((group) => group.length);
  if (groups.length === 1) return standings(matches);
  return groups.map((group) => {
    const name = group[0].group ?? "No group";
    const labelled = { role: "group", "aria-label": name };
    return h("div.stack.group", labelled, h("h3", {}, name), standings(group));
  });
}

function standings(matches) {
  const day = date(Math.max(...matches.map((match) => match.started)));
  const heading = ["Nertz", matches[0].group, day].filter(Boolean).join(", ");
  const parts = matches.map(told);
  const canvas = drawn(heading, parts);
  const paragraphs = parts.map(({ title, lines }) =>
    [title, ...lines.map((line) => line.join(": "))].join("\n"),
  );
  const text = h(
    "textarea",
    { readonly: true, rows: 4, "aria-label": "The standings as text" },
    [heading, ...paragraphs].join("\n\n"),
  );
  const copy = () =>
    navigator.clipboard.writeText(text.value).then(() => toast("The text is copied."));
  const share = async () => {
    const blob = await new Promise((resolve) => canvas.toBlob(resolve));
    const files = [new File([blob], FILE, { type: blob.type })];
    await navigator.share({ files }).catch(() => {}); // they changed their mind
  };
  const saving = button("Save the picture", () => save(canvas.toDataURL(), FILE), "main");
  const sharing = navigator.canShare && button("Share", share);
  return [row(saving, button("Copy the text", copy), sharing), canvas, text];
}

function drawn(heading, parts) {
  const height = parts.reduce((sum, { lines }) => sum + TITLE + LINE * lines.length, HEAD);
  const zoom = Math.min(1, TALLEST_PX / height);
  const canvas = h("canvas.standings", {
    width: WIDTH * zoom,
    height: height * zoom,
    role: "img",
    "aria-label": "The standings",
  });
  const pen = canvas.getContext("2d");
  pen.scale(zoom, zoom);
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
  write(heading, 110, 44, "faint");
  let y = HEAD - LINE / 2;
  for (const { title, note, lines } of parts) {
    write(title, y + TITLE - 60, 60, "gold");
    write(note, (y += TITLE) - 15, 32, "faint");
    for (const [name, total] of lines) {
      ink("line");
      pen.fillRect(MARGIN, y + 10, WIDTH - 2 * MARGIN, 2);
      write(name, y + 72, 50, "chalk", false, WIDTH - 5 * MARGIN);
      write(total, y + 72, 50, "gold", true);
      y += LINE;
    }
  }
  return canvas;
}
