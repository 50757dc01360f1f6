// The house rules as form fields. The first choice of each is the usual one.

import { number } from "../lib/controls.js";
import { field, h, select } from "../lib/dom.js";

const NUMBERS = {
  target: ["Play to (empty: each hand is a game)", 100],
  bonus: ["Bonus for the caller", 0],
  penalty: ["Penalty for each Nertz card", 2],
  king_bonus: ["Bonus for a king that finishes a pile", 0],
  nertz_size: ["Cards in a Nertz pile", 13],
};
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
    "Level at the target",
    { "play-on": "Play another hand", "shared-win": "Share the win" },
  ],
};

export const pileSize = (value, attributes) => number(value, { min: 1, max: 48, ...attributes });

export function rulesFields(rules) {
  const numbers = Object.entries(NUMBERS).map(([key, [label, usual]]) => {
    const value = rules ? rules[key] : usual;
    const limits = key === "target" ? { min: 1 } : { required: true };
    const control = (key === "nertz_size" ? pileSize : number)(value, limits);
    return { key, label, control, read: () => (control.value ? control.valueAsNumber : null) };
  });
  const choices = Object.entries(CHOICES).map(([key, [label, options]]) => {
    const control = select(Object.entries(options), rules?.[key]);
    return { key, label, control, read: () => control.value };
  });
  const all = [...numbers, ...choices];
  const element = h(
    "div.rules",
    {},
    all.map(({ label, control }) => field(label, control)),
  );
  element.read = () => Object.fromEntries(all.map(({ key, read }) => [key, read()]));
  return element;
}
