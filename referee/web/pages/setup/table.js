// The table: zones proposed from the deal, who sits where, and a check of the picture.

import { post, put } from "../lib/api.js";
import { attempt, button } from "../lib/controls.js";
import { fill, h, hint, link, panel, part, row, warning } from "../lib/dom.js";
import { isHost, state, turnTo } from "../lib/state.js";
import { listed, namesOf } from "../lib/words.js";
import { picture } from "../parts/picture.js";
import { seatChoices } from "../parts/seats.js";
import { namesByPlace, placesOf } from "./places.js";
import { zoneEditor } from "./zones.js";

export function tableStep() {
  const { match, camera } = state.board;
  const names = namesOf(match);
  let table; // a seat that nobody has is named ""
  let places = []; // where each player last sat, even if no layout has been found there since
  const taken = () => ({ ...table, seats: table.seats.filter((seat) => seat.name) });
  const unseated = h("p.warning", { role: "status" });
  const [findings, seats, editor] = [
    h("div.stack", { role: "status" }),
    h("div.stack"),
    zoneEditor(),
  ];

  function show(shown) {
    table = shown;
    editor.show(table);
    const seated = table.seats.map((seat) => seat.name);
    const reseated = () => {
      table.seats.forEach((seat, index) => (seat.name = seated[index]));
      editor.show(table);
      askForSeats();
    };
    const actions = row(
      button("Save, and play", saved, "main"),
      button("Check again", () => check()),
    );
    fill(seats, seatChoices(seated, names, reseated), unseated, actions);
    askForSeats();
  }

  function askForSeats() {
    const without = names.filter((name) => !table.seats.some((seat) => seat.name === name));
    const verb = without.length > 1 ? "sit" : "sits";
    unseated.textContent = without.length ? `Say where ${listed(without)} ${verb}.` : "";
  }

  /** Each name stays with its place in the picture. Only the first zones are named in order. */
  function seatAsBefore(proposed) {
    const earlier = table ?? state.board.match?.table;
    const now = earlier ? placesOf(earlier).filter(({ name }) => names.includes(name)) : [];
    places = [...now, ...places.filter(({ name }) => !now.some((place) => place.name === name))];
    const seated = places.length ? namesByPlace(places, proposed) : names;
    proposed.seats.forEach((seat, index) => (seat.name = seated[index] ?? ""));
  }

  async function propose() {
    fill(findings, hint("Looking for the layouts…"));
    const proposal = await post("table/proposal").catch((error) => {
      fill(findings, warning(error.message));
    });
    if (!proposal) return;
    seatAsBefore(proposal.table);
    show(proposal.table);
    await check(
      proposal.dealt
        ? []
        : [`Fewer than ${names.length} layouts were found. Let everyone deal, and try again.`],
    );
  }

  async function check(known = []) {
    fill(findings, hint("Checking the picture…"));
    const numbered = table.seats.map((seat, index) => ({ ...seat, name: `Seat ${index + 1}` }));
    const checked = taken().seats.length ? taken() : { ...table, seats: numbered };
    const found = await post("table/check", checked).catch((error) => [error.message]);
    const faults = [...known, ...found];
    const lines = faults.map((fault) => warning(fault));
    fill(findings, faults.length ? lines : h("p", {}, "✓ The picture is good."));
  }

  async function saved() {
    if (unseated.textContent) throw new Error(unseated.textContent);
    await put(`table?match=${match.id}`, taken());
    await turnTo("#/table");
  }

  const later = async () => {
    await post("camera/skip");
    await propose();
  };
  const actions = part("div.row", (hasPicture, skippable) => [
    hasPicture
      ? button("Find the layouts", propose)
      : isHost()
        ? link("Choose a camera first", "#/setup/camera", "main")
        : hint("The host must choose a camera first."),
    skippable && isHost() && button("Look 5 seconds further on", later),
  ]);
  const shown = picture(editor);
  const how = hint(
    "Everyone deals a layout, and takes their hands away. Say who sits where. If a zone is wrong, ",
    "drag it or its corners, or move them with Tab and the arrow keys.",
  );
  const view = h("div.columns", {}, shown, panel("The table", how, actions, findings, seats));
  if (camera?.size && !camera.needs_table) {
    show(structuredClone(match.table));
    attempt(() => check())();
  } else if (camera?.size) attempt(propose)();
  let stored = JSON.stringify(match.table); // another device may save it
  view.update = ({ camera, match }) => {
    const latest = JSON.stringify(match?.table);
    if (latest !== stored && match?.table && !camera?.needs_table) show(JSON.parse(latest));
    stored = latest;
    shown.hidden = !camera?.size;
    actions.show(Boolean(camera?.size), camera?.kind === "video" && camera.needs_table);
  };
  return view;
}
