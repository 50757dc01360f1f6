// A line of fields for each player: one number as on paper, or else the cards that make it.

import { button, number } from "../lib/controls.js";
import { grid, h, namedRows } from "../lib/dom.js";

const DRAWER = "typing";
const MINUS = /^\s*[-−–]/;
const CARDS = [
  ["center", "Center", "center cards"],
  ["nertz_left", "Nertz left", "Nertz cards left"],
  ["kings", "Kings", "kings"],
];
const POINTS = [["points", "Points", "points"]];

export const cardColumns = (rules) => CARDS.slice(0, rules.king_bonus ? 3 : 2);

/** How this device last typed. */
export const typesPoints = () => localStorage.getItem(DRAWER) !== "cards";

export function otherWayButton(changed) {
  const change = () => {
    localStorage.setItem(DRAWER, typesPoints() ? "cards" : "points");
    changed();
  };
  return button(typesPoints() ? "Type the cards instead" : "Type the points instead", change, "once");
}

export function howToCount(net, { penalty, bonus, king_bonus: kingBonus }) {
  if (!net) return "Center: the cards with that player's back on the shared piles.";
  const more = [bonus && `${bonus} for the caller`, kingBonus && `${kingBonus} for each king`];
  const added = more.filter(Boolean).join(" and ");
  return `Center cards, less ${penalty} for each Nertz card left${added && `, plus ${added}`}.`;
}

/** A phone's number pad has no minus key. */
function withSign(input, player) {
  const flip = () => {
    const { value } = input;
    input.value = MINUS.test(value) ? value.replace(MINUS, "") : `-${value.replace("+", "")}`;
    input.dispatchEvent(new Event("input", { bubbles: true }));
    input.focus();
    input.setSelectionRange(input.value.length, input.value.length);
  };
  const sign = button("−", flip, "figure", {
    tabindex: -1,
    "aria-label": `Minus for ${player}`,
    onmousedown: (event) => event.preventDefault(), // or the keyboard would go away
  });
  return h("span.signed", {}, sign, input);
}

const pointsInput = (attributes) =>
  h("input", {
    inputmode: "numeric",
    pattern: "\\s*[+\\-−–]?\\s*[0-9]{1,7}\\s*",
    title: "A whole number, such as 12 or -4",
    autocomplete: "off",
    onfocus: ({ target }) => target.select(),
    ...attributes,
  });

/** `texts` holds what is typed, under each field's label, and is kept up to date. */
export function countFields(names, rules, net, texts, changed = () => {}) {
  const columns = net ? POINTS : cardColumns(rules);
  const fieldOf = (player, [key, , what]) => {
    const label = `${player}: ${what}`;
    const oninput = () => {
      texts[label] = input.value;
      changed();
    };
    const common = { required: key !== "kings", enterkeyhint: "next", "aria-label": label, oninput };
    const input = net ? pointsInput(common) : number(null, { max: 52, ...common });
    input.value = texts[label] ?? "";
    return [key, input];
  };
  const lines = names.map((player) => ({
    player,
    fields: columns.map((column) => fieldOf(player, column)),
  }));
  const inputs = lines.flatMap(({ fields }) => fields.map(([, input]) => input));
  const element = grid(
    ["Player", ...columns.map(([, heading]) => heading)],
    lines.map(({ player, fields }) => [
      player,
      ...fields.map(([, input]) => (net ? withSign(input, player) : input)),
    ]),
    net ? "named" : namedRows(names),
  );
  element.onkeydown = (event) => {
    const later = inputs.slice(inputs.indexOf(event.target) + 1);
    const next = event.key === "Enter" && later.find((input) => input.validity.valueMissing);
    if (!next) return;
    event.preventDefault();
    next.focus();
  };

  let standIns = [];
  const isBlank = ({ fields }) => fields.every(([, input]) => !input.value);
  const standIn = (line) => isBlank(line) && standIns.find(({ player }) => player === line.player);
  const figure = ({ value }) => Number(value.replace(MINUS, "-").replace(/\s/g, ""));

  /** Each of these counts is taken for a line that is left blank. */
  element.fallBackOn = (counts) => {
    standIns = counts;
    for (const line of lines)
      for (const [key, input] of line.fields) {
        const count = standIn(line);
        input.placeholder = count ? (count[key] ?? "✓") : "";
        input.required = key !== "kings" && !count;
      }
  };
  element.write = (counts) =>
    lines.forEach(({ fields }, n) => fields.forEach(([key, input]) => (input.value = counts[n][key])));
  element.read = () =>
    lines.map(
      (line) =>
        standIn(line) || {
          ...(net ? { kind: "net" } : { kind: "recount", kings: 0 }),
          player: line.player,
          ...Object.fromEntries(
            line.fields
              .filter(([, input]) => input.value)
              .map(([key, input]) => [key, figure(input)]),
          ),
        },
    );
  return element;
}
