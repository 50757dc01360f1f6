// A line of fields for each player: one number as on paper, or else the cards that make it.

import { button, enterGoesTo, number } from "../lib/controls.js";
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
export function countFields(names, rules, net, texts, changed, headingOf = (player) => player) {
  const columns = net ? POINTS : cardColumns(rules);
  const fieldOf = (player, [key, , what]) => {
    const label = `${player}: ${what}`;
    const oninput = () => {
      texts[label] = input.value;
      changed(input);
    };
    const common = { required: key !== "kings", enterkeyhint: "next", "aria-label": label, oninput };
    const input = net ? pointsInput(common) : number(null, { max: 52, ...common });
    input.value = texts[label] ?? "";
    return { player, key, input };
  };
  const lines = names.map((player) => columns.map((column) => fieldOf(player, column)));
  const inputs = lines.flat().map(({ input }) => input);
  const cell = ({ player, input }) => (net ? withSign(input, player) : input);
  const element = grid(
    ["Player", ...columns.map(([, heading]) => heading)],
    lines.map((line, seat) => [headingOf(names[seat]), ...line.map(cell)]),
    net ? "named" : namedRows(names),
  );
  element.fields = lines.flat();
  enterGoesTo(element, (input) =>
    inputs.slice(inputs.indexOf(input) + 1).find(({ validity }) => validity.valueMissing),
  );

  let standIns = [];
  const typedBy = (name) =>
    element.fields.filter(({ player, input }) => player === name && input.value);
  const standIn = (name) => !typedBy(name).length && standIns.find(({ player }) => player === name);
  const figure = ({ value }) => Number(value.replace(MINUS, "-").replace(/\s/g, ""));

  /** Each of these counts is taken for a line that is left blank. */
  element.fallBackOn = (counts) => {
    standIns = counts;
    for (const { player, key, input } of element.fields) {
      const count = standIn(player);
      input.placeholder = count ? (count[key] ?? "✓") : "";
      input.required = key !== "kings" && !count;
    }
  };
  element.write = (counts) =>
    lines.forEach((line, n) => line.forEach(({ key, input }) => (input.value = counts[n][key])));
  const typedCount = (player) => ({
    ...(net ? { kind: "net" } : { kind: "recount", kings: 0 }),
    player,
    ...Object.fromEntries(typedBy(player).map(({ key, input }) => [key, figure(input)])),
  });
  element.read = () => names.map((player) => standIn(player) || typedCount(player));
  return element;
}
