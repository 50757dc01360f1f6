// A hand that is counted from photos of the rows: take them, check the cards, and add it.

import { askFirst, buttonFor, fileButton, saving } from "../lib/controls.js";
import { field, h, hint, part, row, select, stack, warning } from "../lib/dom.js";
import { isKeeper, state } from "../lib/state.js";
import { isOfRoster, namesOf, sentence } from "../lib/words.js";
import { photoDraft } from "./photo_draft.js";
import { overview, rowOfCards } from "./photo_rows.js";
import { photoCheck, photoScores } from "./photo_scores.js";

const NO_CARD = "\n"; // no name has a line break
const LAYING_OUT =
  "For a photo, slide the center cards face down into rows, with a finger's width of each showing.";

/**
 * `otherwise` is shown until the first photo is taken. The element's `update` takes the state.
 * With the id of a `watched` hand in its place, the photos check that hand, and add none.
 */
export function photoHand(match, names, rules, otherwise, watched) {
  const draft = photoDraft(match, show);
  const status = part("div.stack", statusOf, { role: "status" });
  const [backs, photos] = [part("div.stack", backsOf), part("div.stack", photosOf)];
  const scores = watched ? photoCheck(draft, watched) : photoScores(draft, names, rules);
  const beginning = stack(
    otherwise,
    row(camera("Count from a photo", false)),
    hint(LAYING_OUT),
  );
  const more = part("div.row", (any) => [
    camera(any ? "Another photo of the center" : "Photo of the center", false),
    !watched && camera("Photo of the Nertz piles", true),
  ]);
  const checking = stack(backs, scores, more, photos);
  const stage = part("div.stack", (taken) => (taken ? checking : beginning));

  function show({ draft: now, under_way: underWay, refusal }) {
    status.show(underWay > 0, refusal);
    stage.show(Boolean(now));
    scores.querySelector("button.main").disabled = underWay > 0;
    if (!now) return;
    backs.show(now.designs);
    scores.show(now);
    if (otherwise) scores.takeOver(otherwise.handOver());
    more.show(now.photos.some((photo) => !photo.nertz));
    photos.show(now.photos);
  }

  function statusOf(busy, refusal) {
    if (busy) return h("p.status", {}, "Counting…");
    return refusal && warning("The last photo was not counted. ", sentence(refusal));
  }

  function camera(label, nertz, instead, name) {
    const control = fileButton(label, "image/*,.heic", (file) => draft.send(file, nertz, instead), name);
    control.querySelector("input").setAttribute("capture", "environment");
    return control;
  }

  function backsOf(designs) {
    const choices = [...names, [NO_CARD, "Not a card"]];
    const line = ({ deck, player, no_card: noCard }, index) => {
      const onchange = saving(({ value }) =>
        draft.change({ owners: { [deck]: value === NO_CARD ? null : value } }),
      );
      const chosen = noCard ? NO_CARD : (player ?? "");
      const owner = select(chosen ? choices : [["", "Whose is it?"], ...choices], chosen, {
        onchange,
        "aria-label": `Whose is back ${index + 1}`,
      });
      const picture = h("img.back", { src: `/api/decks/${deck}`, alt: `Back ${index + 1}` });
      return h("li.deck", {}, picture, field(`Back ${index + 1}`, owner));
    };
    return h("ul.designs", {}, designs.map(line));
  }

  function photosOf(taken) {
    const one = (photo, index) => {
      const title = `photo ${index + 1}`;
      const discard = () =>
        askFirst("Discard", `The cards in ${title} are no longer counted.`, () => draft.discard(photo));
      return [
        h(
          "div.row.spread.photo-heading",
          {},
          h("h2", {}, `Photo ${index + 1}: ${photo.nertz ? "Nertz piles" : "center"}`),
          row(
            camera("Retake", photo.nertz, photo, `Retake: ${title}`),
            buttonFor("Discard", title, discard, ""),
          ),
        ),
        overview(photo, names),
        photo.rows.map((_, at) =>
          rowOfCards(photo, at, `${title}, row ${at + 1}`, names, (body) => draft.changeRow(photo, at, body)),
        ),
      ];
    };
    const help = hint("Tap a card to change it, remove it, or add one. A “?” is not counted.");
    return taken.length > 0 && [help, taken.map(one)];
  }

  const element = stack(draft.notice, status, stage.show(false));
  // After a restart the revision may be the same, so coming back counts as a change too.
  element.update = ({ board, offline }) =>
    draft.notice.update({ revision: [board.revision, offline].join() });
  return element;
}

/** The same for a hand that a camera watched. Its `update` takes that hand and its match. */
export function photoOfWatchedHand() {
  let checking;
  const element = part("div", (hand, match, names, rules) => {
    checking = hand && photoHand(match, names, rules, null, hand);
    return checking;
  });
  element.update = (hand, match) => {
    const open = hand?.counts && hand.plays.length > 0 && !hand.accepted && isKeeper();
    element.show(open && isOfRoster(hand, match) && hand.id, match.id, namesOf(match), match.rules);
    if (checking) checking.update(state);
  };
  return element;
}
