// Who sits where: asked of a new line-up, and mended in a hand that had it wrong.

import { put } from "../lib/api.js";
import { button, formDialog, submit } from "../lib/controls.js";
import { field, fill, h, hint, placedAt, row, select } from "../lib/dom.js";
import { spotOf } from "../lib/shapes.js";
import { isKeeper, refresh, state } from "../lib/state.js";

/** Choosing someone who has another seat swaps the two. `seated` changes in place. */
export function seatChoices(seated, names, changed, labelOf = (index) => `Seat ${index + 1}`) {
  const element = h("div.row");
  const choice = (name, index) => {
    const onchange = ({ target: { value } }) => {
      if (seated.includes(value)) seated[seated.indexOf(value)] = name;
      seated[index] = value;
      show();
      changed();
    };
    const options = [...names, ...(name ? [] : [["", "Nobody"]])];
    const label = labelOf(index);
    return field(label, select(options, name, { onchange, "aria-label": label }));
  };
  const show = () => fill(element, seated.map(choice));
  return show();
}

/** For laying over a picture of the table. */
export function seatLabels(table, seated) {
  return table.seats.map(({ area }, index) => {
    const text = `${index + 1} ${seated[index]}`;
    return h(`span.seat-label.seat${index + 1}`, { style: placedAt(spotOf(area, table)) }, text);
  });
}

const saveSeats = ({ id, table }, seated) =>
  put(`table?match=${id}`, {
    ...table,
    seats: table.seats.map((seat, index) => ({ ...seat, name: seated[index] })),
  });

/** `labels` is the element over the picture that shows the answer so far. */
export function seatQuestion(match, labels) {
  const seated = match.table.seats.map((seat) => seat.name);
  const show = () => fill(labels, seatLabels(match.table, seated));
  const saved = async () => {
    await saveSeats(match, seated);
    await refresh();
  };
  show();
  return [
    h("h2", {}, "Who sits where?"),
    hint(
      "There are new players, and the picture shows a guess. Until it is checked, scores are unsure.",
    ),
    isKeeper()
      ? [seatChoices(seated, [...seated], show), row(button("That's right", saved, "main"))]
      : hint("The host or a scorekeeper says."),
  ];
}

/** `others` are the match's players, who may not all be in this hand. */
export function reseatButton(hand, others) {
  const title = hand.table ? "Who sat where" : "Swap the counts";
  return button(title, () => reseat(title, hand, others));
}

function reseat(title, hand, others) {
  const [seated, { match }] = [[...hand.seats], state.board];
  const plan = hand.table && h("div.plan");
  if (plan) plan.style.aspectRatio = hand.table.image_size.join(" / ");
  const show = () => plan && fill(plan, seatLabels(hand.table, seated));
  const stillSo =
    hand.table &&
    hand.id === state.board.hand?.id &&
    JSON.stringify(match.table?.seats.map((seat) => seat.name)) === JSON.stringify(hand.seats);
  const stay = stillSo && h("input", { type: "checkbox", checked: true });
  const save = async () => {
    await put(`hands/${hand.id}/seats`, { seats: seated });
    const samePlayers = seated.every((name) => hand.seats.includes(name));
    if (stay?.checked && samePlayers) await saveSeats(state.board.match, seated);
  };
  const labelOf = hand.table ? undefined : (index) => `Typed for ${hand.seats[index]}`;
  show();
  formDialog(
    title,
    { save, done: "Saved." },
    plan,
    seatChoices(seated, [...new Set([...hand.seats, ...others])], show, labelOf),
    hint("Whatever was seen or entered for a seat goes to the player whom you choose for it."),
    stay && h("label.row", {}, stay, "They sit this way for the next hands too"),
    submit("Save"),
  );
}
