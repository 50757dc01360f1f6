// What the form of players knows of a name, and what it sends.

import { isSameName, nameNow, nameOf, own } from "../lib/words.js";

/** What is known of a name: from the last line-up, or else from earlier matches. */
export function knowledge(last, match, people) {
  const among = (list, name, nameFor) =>
    list.find((one) => name && nameFor(one) && isSameName(nameFor(one), name));
  const person = (name) => among(people(), name, (one) => one.name);
  const seated = (name) =>
    among(last?.roster ?? [], name, (one) => one.player) ??
    among(last?.roster ?? [], name, (one) => one.partner);
  const handicaps = Object.entries(last?.rules.handicaps ?? {});
  return {
    handicap: (name) =>
      among(handicaps, name, ([side]) => side)?.[1] ??
      (seated(name) && handicaps.length ? null : person(name)?.handicap),
    deck: (name) => (seated(name) ?? person(name))?.deck ?? null,
    isKnown: (name) => Boolean(person(name)),
    isInMatch: (name) => Boolean(among(Object.keys(match?.people ?? {}), name, (one) => one)),
    hasPlayed: (name) => Boolean(match && (match.hands.length || person(name)?.matches)),
    canTakeOver: (was, name) =>
      match.hands.length > 0 && Boolean(person(name) || person(was)?.matches > 1),
  };
}

export function lineupOf(seats, rules, handicapped) {
  const decks = seats.map((seat) => seat.deck);
  const roster = seats.map(({ player, partner, deck }, index) => ({
    player,
    partner,
    deck: decks.indexOf(deck) === index ? deck : null, // two may have held it at different times
  }));
  const sizes = seats
    .filter((seat) => handicapped && seat.size)
    .map((seat) => [nameOf(seat), seat.size]);
  return { roster, rules: { ...rules, handicaps: Object.fromEntries(sizes) } };
}

export function changeOf(seats, match) {
  const relabelled = seats
    .flatMap((seat) => seat.relabelled)
    .map(([was, name]) => [own(match.people, was), name]);
  const renamed = seats
    .filter((seat) => seat.takesOver)
    .map((seat) => [seat.takesOver, nameOf(seat)]);
  return {
    edition: match.edition,
    relabelled: Object.fromEntries(relabelled),
    renamed: Object.fromEntries(renamed),
  };
}

/** Or the old name would make a new person. */
export function followRenames(list, before, now) {
  for (const input of list.querySelectorAll("input[list]")) {
    const name = nameNow(input.value, before, now);
    if (name === input.value) continue;
    input.value = name;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }
}
