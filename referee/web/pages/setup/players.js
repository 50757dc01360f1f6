// Who plays, and by which rules: for a new match, or from the next hand on.

import { get, post, put } from "../lib/api.js";
import { button, form, submit } from "../lib/controls.js";
import { fill, h, hint, link, panel, row } from "../lib/dom.js";
import { isHost, refresh, state } from "../lib/state.js";
import { isSameName, nameOf, own } from "../lib/words.js";
import { sameAsLastTime } from "../views/welcome.js";
import { pileSize, rulesFields } from "./rules.js";

const MOST_SEATS = 8;

export function playersStep(fresh) {
  const last = state.board.match ?? state.board.last_setup;
  const [list, known, rules] = [
    h("div.stack"),
    h("datalist", { id: "people" }),
    rulesFields(last?.rules),
  ];
  let people = [];
  get("matches").then((history) => {
    people = history.people;
    fill(
      known,
      people.map(({ name }) => h("option", { value: name })),
    );
  });

  const add = (entrant = {}) => {
    const line = seatLine(
      entrant,
      last && own(last.rules.handicaps, nameOf(entrant)),
      renumber,
      !fresh,
    );
    list.append(line);
    renumber();
    return line;
  };
  const more = button("Add a player", () => add().querySelector("input").focus());
  function renumber() {
    [...list.children].forEach((line, index) => line.number(index + 1));
    more.hidden = list.children.length >= MOST_SEATS;
  }
  (last?.roster ?? [{}, {}]).forEach((entrant) => add(entrant));

  const toggle = (label, kind, checked) => {
    const onchange = ({ target }) => list.classList.toggle(kind, target.checked);
    list.classList.toggle(kind, checked);
    return h("label.row", {}, h("input", { type: "checkbox", checked, onchange }), label);
  };
  const rescore = h("input", { type: "checkbox" });

  function lineup() {
    const [teams, handicapped] = ["teams", "handicaps"].map((kind) =>
      list.classList.contains(kind),
    );
    const seats = [...list.children].map((line) => line.read(teams)).filter(({ player }) => player);
    if (!seats.length) throw new Error("Give each player a name.");
    const held = new Set(seats.map((seat) => seat.deck));
    const roster = seats.map(({ player, partner, deck }) => {
      const theirs = people.find(({ name }) => isSameName(name, player))?.deck;
      const chosen = deck ?? (held.has(theirs) ? null : theirs);
      held.add(chosen);
      return { player, partner, deck: chosen };
    });
    const handicaps = seats
      .filter((seat) => handicapped && seat.size)
      .map((seat) => [nameOf(seat), seat.size]);
    const renamed = seats.filter((seat) => seat.was).map((seat) => [seat.was, nameOf(seat)]);
    const change = fresh ? {} : { rescore: rescore.checked, renamed: Object.fromEntries(renamed) };
    return {
      roster,
      rules: { ...rules.read(), handicaps: Object.fromEntries(handicaps) },
      ...change,
    };
  }

  async function saved({ submitter }) {
    await (fresh ? post("matches", lineup()) : put("match", lineup()));
    await refresh();
    location.hash = submitter?.value || "#/";
  }

  const withCamera = h("button.main", { value: "#/setup/camera" }, "Next: the camera");
  const without = h("button", { value: "#/score" }, "Keep score with no camera");
  const players = panel(
    fresh ? "A new match" : "Players, from the next hand on",
    fresh && last && row(sameAsLastTime(), hint("or change it below.")),
    list,
    known,
    row(
      more,
      toggle("Teams of two", "teams", Boolean(last?.roster.some((entrant) => entrant.partner))),
      toggle("Handicaps", "handicaps", Object.keys(last?.rules.handicaps ?? {}).length > 0),
    ),
    !fresh &&
      state.board.match.played > 0 &&
      h("label.row", {}, rescore, "Score past hands by the new points too"),
    fresh
      ? row(isHost() && withCamera, without)
      : row(submit("Save"), link("New match", "#/setup/new")),
  );
  return form(saved, h("div.columns.even", {}, players, panel("House rules", rules)));
}

function seatLine(entrant, handicap, removed, inMatch) {
  const name = (value, placeholder) => ({
    value,
    placeholder,
    maxlength: 40,
    list: "people",
    autocomplete: "off",
  });
  const player = h("input", name(entrant.player, "Name"));
  const partner = h("input.partner", name(entrant.partner, "Partner"));
  const size = pileSize(handicap, { class: "handicap", placeholder: "Pile" });
  const leave = button("✕", () => removed(line.remove()), "figure");
  const same = h("input", { type: "checkbox", checked: true });
  const respelt = h(
    "label.row",
    { hidden: true },
    same,
    `This is ${nameOf(entrant)}: keep the points`,
  );
  const oninput = () => {
    const typed = nameOf({ player: player.value.trim(), partner: partner.value.trim() });
    respelt.hidden = !(inMatch && entrant.player) || typed === nameOf(entrant);
  };
  const line = h("div.seat-line", { oninput }, player, partner, size, leave, respelt);
  const renamed = () => !respelt.hidden && same.checked;
  line.number = (n) => {
    const labels = [
      `Player ${n}`,
      `Partner ${n}`,
      `Nertz pile size of player ${n}`,
      `Remove player ${n}`,
    ];
    [player, partner, size, leave].forEach((control, index) =>
      control.setAttribute("aria-label", labels[index]),
    );
  };
  line.read = (teams) => ({
    player: player.value.trim(),
    partner: (teams && partner.value.trim()) || null,
    deck: player.value.trim() === entrant.player || renamed() ? entrant.deck : null,
    was: renamed() && nameOf(entrant),
    size: size.valueAsNumber,
  });
  return line;
}
