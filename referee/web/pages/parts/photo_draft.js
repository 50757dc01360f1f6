// The photos of a hand that is not added yet. A phone may reload the page when its camera closes.

import { state } from "../lib/state.js";
import { own } from "../lib/words.js";

export const NOBODY = "\n"; // owns a design that is no card's back. No name has a line break

export function photoDraft(match, names) {
  const drawer = `photos of match ${match}`;
  const blank = () => ({
    id: crypto.randomUUID(),
    photos: [],
    owners: {},
    typed: {},
    caller: null,
  });
  const remembered = () => state.board.match.roster.map((entrant) => entrant.deck);
  const holder = (deck) => names[remembered().indexOf(deck)];
  const draft = {
    ...(JSON.parse(sessionStorage.getItem(drawer)) ?? blank()),

    keep: () => sessionStorage.setItem(drawer, JSON.stringify(draft)),
    clear: () => Object.assign(draft, blank()).keep(),

    ownerOf(deck) {
      const said = own(draft.owners, deck);
      return [...names, NOBODY].includes(said) ? said : holder(deck);
    },

    /** Two remembered decks change places, since nobody holds two. */
    give(deck, name) {
      const [had, held] = [draft.ownerOf(deck), remembered()];
      const theirs = held.find((other) => other && other !== deck && draft.ownerOf(other) === name);
      if (theirs && held.includes(deck) && names.includes(had)) draft.owners[theirs] = had;
      draft.owners[deck] = name;
    },

    /** The designs in the photos, each with its number of cards, the commonest first. */
    designs() {
      const marks = draft.photos.flatMap((photo) => photo.marks);
      const decks = marks.filter((mark) => mark.counted && mark.deck).map((mark) => mark.deck);
      return [...new Set(decks)]
        .map((deck) => [deck, decks.filter((other) => other === deck).length])
        .sort((a, b) => b[1] - a[1]);
    },

    /** A mark with players in place of decks. */
    shown({ deck, rival, ...mark }) {
      const [owner, other] = [
        deck ? draft.ownerOf(deck) : mark.player,
        rival && draft.ownerOf(rival),
      ];
      if (owner === NOBODY) return null;
      const player = names.includes(owner) ? owner : null;
      return { ...mark, player, rival: names.includes(other) && other !== player ? other : null };
    },

    marks: (nertz) =>
      draft.photos
        .filter((photo) => photo.nertz === nertz)
        .flatMap((photo) => photo.marks.map(draft.shown).filter(Boolean)),

    count: (name, nertz) =>
      draft.marks(nertz).filter((mark) => mark.counted && mark.player === name).length,

    /** Each player's deck from now on: of their designs, the one with the most cards. */
    decks() {
      const seen = draft.designs().map(([deck]) => deck);
      const decks = [...new Set([...seen, ...remembered()])];
      const owned = decks.filter((deck) => deck && names.includes(draft.ownerOf(deck)));
      return Object.fromEntries(owned.reverse().map((deck) => [draft.ownerOf(deck), deck]));
    },
  };
  return draft;
}
