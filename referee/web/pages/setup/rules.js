// The house rules as form fields: a named set, and under it each rule, folded away.

import { api, post } from "../lib/api.js";
import { button, enterGoesTo, enterMovesOn, number, toast } from "../lib/controls.js";
import { field, folded, h, hint, part, row, select, stack } from "../lib/dom.js";
import { refresh, state } from "../lib/state.js";

const OWN = "\n"; // rules that have no name. No name has a line break
const ENDS = {
  target: "At a number of points",
  hands: "After a number of hands",
  none: "Each hand is a game",
};
const NUMBERS = {
  target: "Play to",
  hands: "Hands to play",
  bonus: "Bonus for the caller",
  penalty: "Penalty for each Nertz card",
  king_bonus: "Bonus for a king that finishes a pile",
  nertz_size: "Cards in a Nertz pile",
};
const USUAL_HANDS = 5;
const FOR_CAMERA = ["close_race", "in_flight", "take_back", "borrowing", "both_hands"];
const CHOICES = {
  close_race: [
    "A race too close to call",
    { "table-decides": "The table decides", "both-stay": "Both cards stay" },
  ],
  in_flight: ["A card on its way at the call", { "goes-back": "Goes back", counts: "Counts" }],
  take_back: ["Taking a center card back", { foul: "A foul", allowed: "Allowed" }],
  borrowing: [
    "Playing from another's work pile",
    {
      "not-allowed": "Not allowed",
      allowed: "Allowed: the card's owner scores",
      "player-scores": "Allowed: whoever plays it scores",
    },
  ],
  both_hands: ["Playing with both hands", { allowed: "Allowed", foul: "A foul" }],
  level_at_target: [
    "Level at the end",
    { "play-on": "Play another hand", "shared-win": "Share the win" },
  ],
};

export const pileSize = (value, attributes) => number(value, { min: 1, max: 48, ...attributes });

/** `typed` is what the `typed()` of earlier fields gave. It goes before the `rules`. */
export function rulesFields(rules, { camera = false, alsoFolded, typed } = {}) {
  const otherCards = state.board.without_camera;
  const offered = Object.entries(state.board.presets).filter(
    ([name]) => !(camera && otherCards.includes(name)),
  );
  const presets = () => ({ ...Object.fromEntries(offered), ...state.board.own_presets });
  const usual = Object.values(state.board.presets)[0];
  const isOf = (name) =>
    Object.entries(state.board.presets[name]).every(
      ([key, value]) => key === "handicaps" || rules?.[key] === value,
    );
  const controls = { end: select(Object.entries(ENDS)) };
  const fields = { end: field("A match ends", controls.end) };
  for (const [key, label] of Object.entries(NUMBERS)) {
    const limits = { required: true, ...(key in ENDS && { min: 1 }) };
    controls[key] = (key === "nertz_size" ? pileSize : number)(null, limits);
    fields[key] = field(label, controls[key]);
  }
  for (const [key, [label, options]] of Object.entries(CHOICES)) {
    controls[key] = select(Object.entries(options));
    fields[key] = field(label, controls[key]);
    fields[key].hidden = FOR_CAMERA.includes(key) && !(camera || state.board.filming);
  }

  function read() {
    const { end, ...rest } = controls;
    const value = (key) => (key in NUMBERS ? controls[key].valueAsNumber : controls[key].value);
    const pairs = Object.keys(rest).map((key) => [
      key,
      key in ENDS && key !== end.value ? null : value(key),
    ]);
    return Object.fromEntries(pairs);
  }

  function write({ hands, target, ...rest }) {
    const end = hands ? "hands" : target ? "target" : "none";
    enter({ ...rest, end, hands: hands ?? USUAL_HANDS, target: target ?? usual.target });
  }

  function enter(values) {
    for (const [key, control] of Object.entries(controls)) control.value = values[key];
    changed();
  }

  function changed() {
    for (const key of ["target", "hands"])
      fields[key].hidden = controls[key].disabled = controls.end.value !== key;
    const now = Object.entries(read());
    const isNow = (name) => now.every(([key, value]) => presets()[name][key] === value);
    const names = Object.keys(presets());
    const chosen = names.findLast(isNow) ?? OWN;
    named.show(names, chosen);
    keeping.show(chosen, Object.hasOwn(state.board.own_presets, chosen));
  }

  const named = part("div", (names, chosen) => {
    const onchange = ({ target }) => {
      if (target.value === OWN) details.open = true;
      else if (Object.hasOwn(presets(), target.value)) write(presets()[target.value]);
      else changed(); // it was forgotten on another page
    };
    const options = [...names, [OWN, "Our own"]];
    return [
      field("Rules", select(options, chosen, { onchange })),
      otherCards.includes(chosen) &&
        hint("Type the scores, or count from a photo. A camera can't read this game's cards."),
    ];
  });
  const name = h("input", { maxlength: 40, value: typed?.name, enterkeyhint: "done" });
  const done = (text) => async () => {
    name.value = "";
    await refresh();
    changed();
    toast(text);
  };
  const keep = button("Keep them", async () => {
    if (!Object.values(controls).every((control) => control.reportValidity())) return;
    await post("presets", { name: name.value, rules: read() }).then(done("They are kept."));
  });
  enterGoesTo(name, () => {
    keep.click(); // and not the form's own button
    return name;
  });
  const keeping = part("div", (chosen, isOwn) => {
    const forget = () =>
      api("DELETE", `presets?${new URLSearchParams({ name: chosen })}`).then(
        done("The name is forgotten."),
      );
    if (isOwn) return row(button("Forget this name", forget, "small"));
    return chosen === OWN && row(field("A name for these rules", name), keep);
  });
  const all = h("div.rules", { oninput: changed }, Object.values(fields));
  const details = folded("Change the rules", stack(all, keeping, alsoFolded));
  details.open = Boolean(typed?.open);
  details.addEventListener("invalid", () => (details.open = true), true);
  if (typed) enter(typed.values);
  else write(!rules || (camera && otherCards.some(isOf)) ? usual : rules);
  const values = () => Object.entries(controls).map(([key, { value }]) => [key, value]);
  return Object.assign(stack(named, enterMovesOn(details)), {
    read,
    typed: () => ({ values: Object.fromEntries(values()), name: name.value, open: details.open }),
  });
}
