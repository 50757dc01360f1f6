// One line of the players' form. A deck and a handicap go with the name, and not with the line.

import { button } from "../lib/controls.js";
import { filled, h, part } from "../lib/dom.js";
import { isSameName, nameOf } from "../lib/words.js";
import { pileSize } from "./rules.js";

export const MOST_PLAYERS = 12;

let questions = 0;

/** `known` answers for the whole form: see `playersStep`. */
export function seatLine(entrant, known, removed) {
  const [player, partner] = [
    person(entrant.player, "Name", known),
    person(entrant.partner, "Partner", known),
  ];
  partner.input.classList.add("partner");
  const size = pileSize(known.handicap(nameOf(entrant)), {
    class: "handicap",
    placeholder: "Pile",
  });
  const leave = button("✕", () => removed(line.remove()), "figure.once");
  const line = h(
    "div.seat-line",
    {},
    player.input,
    partner.input,
    size,
    leave,
    player.question,
    partner.question,
  );
  const people = () => (known.teams() && partner.typed() ? [player, partner] : [player]);
  const side = (nameFor) =>
    nameOf({ player: nameFor(player), partner: people()[1] && nameFor(partner) });

  const usualSize = () => known.handicap(side((one) => one.meant())) ?? "";
  line.oninput = ({ target }) => {
    if (target !== size) size.value = usualSize();
  };
  line.offerHandicap = () => (size.value ||= usualSize());
  line.ask = () => [player, partner].forEach((one) => one.ask(people().includes(one)));
  line.names = () => people().map((one) => one.typed());
  line.number = (n) => {
    filled(player.input, { "aria-label": `Player ${n}` });
    filled(partner.input, { "aria-label": `Partner ${n}` });
    filled(size, { "aria-label": `Nertz pile size of player ${n}` });
    filled(leave, { "aria-label": `Remove player ${n}` });
  };
  line.read = () => {
    const relabelled = people().filter((one) => one.answer() === "same");
    const before = (one) => (relabelled.includes(one) ? one.typed() : one.was);
    const instead = people().some((one) => one.answer() === "instead");
    return {
      player: player.typed(),
      partner: people()[1]?.typed() ?? null,
      deck: known.deck(player.meant()),
      size: size.valueAsNumber,
      relabelled: relabelled.map((one) => [one.was, one.typed()]),
      takesOver: instead && nameOf({ player: before(player), partner: before(partner) }),
    };
  };
  return line;
}

/** A name's field, and what typing over it means. Unless it is said otherwise, another person. */
function person(was, placeholder, known) {
  const input = h("input", {
    value: was,
    placeholder,
    maxlength: 40,
    list: "people",
    autocomplete: "off",
  });
  const typed = () => input.value.trim();
  const group = `question ${(questions += 1)}`;
  let chosen = "other";
  const option = ([value, label]) => {
    const oninput = () => (chosen = value);
    const radio = h("input", { type: "radio", name: group, checked: value === chosen, oninput });
    return h("label.row", {}, radio, label);
  };
  const question = part("div.question", (options) => options.map(option));
  let offered = [];

  function options() {
    const name = typed();
    if (!(was && name) || known.isInMatch(name) || !known.hasPlayed(was) || known.isOnForm(was))
      return [];
    const team = /\s&|&\s/.test(name);
    const stranger = !team && !known.isKnown(name);
    return [
      ["other", `${name} is another ${team ? "team" : "player"}`],
      stranger && ["same", `${was} is now called ${name}, and keeps all points and wins`],
      known.canTakeOver(was, name) && [
        "instead",
        `It was ${name} who played this match, not ${was}`,
      ],
    ].filter(Boolean);
  }

  function answer() {
    if (known.isInMatch(was) && typed() !== was && isSameName(typed(), was)) return "same";
    return offered.some(([value]) => value === chosen) ? chosen : "other";
  }

  return {
    input,
    question,
    was,
    typed,
    answer,
    meant: () => (answer() === "other" ? typed() : was),
    ask: (shown) => question.show((offered = shown && options().length > 1 ? options() : [])),
  };
}
