// A hand that is counted from photos of the rows: take them, check the marks, and add it.

import { api } from "../lib/api.js";
import { button, fileButton, form, number, submit, toast } from "../lib/controls.js";
import { field, fill, grid, h, hint, namedRows, row, select } from "../lib/dom.js";
import { counted, listed, own } from "../lib/words.js";
import { callerChoice } from "./corrections.js";
import { howToMark, isInDoubt, key, markedPhoto } from "./marks.js";
import { NOBODY, photoDraft } from "./photo_draft.js";
import { ADDED_BEFORE, isOver } from "./typed.js";

/** `otherwise` is shown beside it until the first photo is taken. */
export function photoHand(match, names, rules, otherwise) {
  const draft = photoDraft(match, names);
  const element = h("div.stack");
  const hasNertzPhoto = () => draft.photos.some((photo) => photo.nertz);
  const typed = (label) => own(draft.typed, label) ?? "";
  const leftLabel = (name) => `${name}: Nertz cards left`;
  const kingsLabel = (name) => `${name}: kings`;
  const left = (name) =>
    typed(leftLabel(name)) || (hasNertzPhoto() ? String(draft.count(name, true)) : "");
  const emptied = () => names.filter((name) => left(name) === "0");
  const caller = () => draft.caller ?? (emptied().length === 1 ? emptied()[0] : "");

  function changed() {
    draft.keep();
    fill(element, draft.photos.length ? checking() : beginning());
  }

  function camera(label, nertz) {
    const take = async (file) => {
      toast("Counting…");
      const after = draft.photos.map(({ id }) => `&after=${id}`).join("");
      draft.photos.push({ ...(await api("POST", `photos?match=${match}${after}`, file)), nertz });
      if (nertz) for (const name of names) delete draft.typed[leftLabel(name)];
      document.querySelector(".toast")?.remove();
      changed();
    };
    const control = fileButton(label, "image/*,.heic", take);
    control.querySelector("input").setAttribute("capture", "environment");
    return control;
  }

  const beginning = () => [
    row(camera("Count from a photo", false)),
    hint("Slide the center cards face down into rows, a finger's width apart. Or type the counts:"),
    otherwise,
  ];

  const checking = () => [
    draft.photos.map(photoPart),
    howToMark(),
    doubts(),
    row(camera("Another photo of the center", false), camera("Photo of the Nertz piles", true)),
    designs(),
    scores(),
  ];

  function photoPart(photo, index) {
    const act = (label, change) => {
      const run = () => {
        change();
        changed();
      };
      return button(label, run, "small", { "aria-label": `${label}: photo ${index + 1}` });
    };
    return [
      markedPhoto(photo, names, draft.shown, changed),
      row(
        act(photo.large ? "Shrink" : "Enlarge", () => (photo.large = !photo.large)),
        act("Discard", () =>
          draft.photos.length > 1 ? draft.photos.splice(index, 1) : draft.clear(),
        ),
      ),
    ];
  }

  const unowned = () => draft.designs().filter(([deck]) => !draft.ownerOf(deck));

  function doubts() {
    const marks = [...draft.marks(false), ...draft.marks(true)].filter(isInDoubt);
    if (!marks.length || unowned().length) return null;
    const accept = () => {
      for (const photo of draft.photos)
        photo.marks = photo.marks
          .filter((mark) => mark.counted && draft.shown(mark)?.player !== null)
          .map((mark) => ({ ...mark, doubtful: false, rival: null }));
      changed();
    };
    const whose = new Set(marks.flatMap(({ player, rival }) => (player ? [player, rival] : names)));
    return row(
      h(
        "p.warning",
        {},
        `Unsure of ${listed(names.filter((name) => whose.has(name)))}. Check the dashed marks, `,
        "or spread that row wider and take the photo again. A “?” is not counted.",
      ),
      button("The marks are right", accept, "small"),
    );
  }

  function designs() {
    const choices = [["", "Whose is it?"], ...names.map((n) => [n, n]), [NOBODY, "Not a card"]];
    const line = ([deck, cards], index) => {
      const onchange = ({ target }) => {
        draft.give(deck, target.value);
        changed();
      };
      return h(
        "li.deck",
        {},
        h("img.back", { src: `/api/decks/${deck}`, alt: `Back ${index + 1}` }),
        field(
          counted(cards, "card"),
          select(choices, draft.ownerOf(deck) ?? "", {
            onchange,
            "aria-label": `Whose is back ${index + 1}`,
          }),
        ),
      );
    };
    return h("ul.designs", {}, draft.designs().map(line));
  }

  function scores() {
    const choice = callerChoice(names, caller(), {
      onchange: () => {
        draft.caller = choice.value;
        draft.keep();
      },
    });
    const input = (label, value, required) => {
      const oninput = ({ target }) => {
        draft.typed[label] = target.value;
        draft.keep();
        choice.value = caller();
      };
      return number(value, { max: 52, required, "aria-label": label, oninput });
    };
    const columns = rules.king_bonus ? 4 : 3;
    const line = (name) => [
      [key(names, name), " ", name],
      h("output", { "aria-label": `${name}: center cards` }, draft.count(name, false)),
      input(leftLabel(name), left(name), true),
      input(kingsLabel(name), typed(kingsLabel(name)), true),
    ];
    return form(
      add,
      grid(
        ["Player", "Center", "Nertz left", "Kings"].slice(0, columns),
        names.map((name) => line(name).slice(0, columns)),
        namedRows(names),
      ),
      row(field("Who called", choice), submit("Add the hand")),
    );
  }

  async function add() {
    if (unowned().length) throw new Error("Say whose each back is first.");
    if (rules.bonus && draft.caller === null && emptied().length > 1)
      throw new Error("More than one Nertz pile is empty. Say who called, for the bonus.");
    const numbers = (label) =>
      Object.fromEntries(
        names.filter((name) => typed(label(name))).map((name) => [name, +typed(label(name))]),
      );
    const hand = {
      photos: draft.photos.map(({ id, nertz, marks }) => ({
        id,
        nertz,
        marks: marks.map(draft.shown).filter(Boolean),
      })),
      nertz_left: numbers(leftLabel),
      kings: numbers(kingsLabel),
      decks: draft.decks(),
      caller: caller() || null,
    };
    try {
      await api("POST", `hands/counted?match=${match}&roll_on=true`, hand, { id: draft.id });
    } catch (error) {
      if (error.status !== 409 || isOver(match)) throw error;
      draft.id = crypto.randomUUID();
      draft.keep();
      throw new Error(ADDED_BEFORE, { cause: error });
    }
    draft.clear();
    changed();
    toast("The hand is added. To correct it, open it under Hands.");
  }

  changed();
  return element;
}
