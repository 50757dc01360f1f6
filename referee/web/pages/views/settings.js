// The host's settings: phones, sound, and the room that recordings take.

import { get, patch, put, remove } from "../lib/api.js";
import {
  askFirst,
  button,
  confirmed,
  form,
  number,
  saving,
  submit,
  toast,
} from "../lib/controls.js";
import { field, h, hint, part, row, select } from "../lib/dom.js";
import { loader } from "../lib/loader.js";
import { room } from "../lib/words.js";
import { invitation } from "../parts/invitation.js";

const ROLES = [
  ["player", "Watches and calls"],
  ["scorekeeper", "Scorekeeper"],
];

export function settingsView() {
  const [phones, sound] = [part("section", phonesOf), part("section", soundOf)];
  const secrecy = part("section", secrecyOf);
  const [used, budget] = [part("div", usedOf), part("div", budgetOf)];
  const wipe = confirmed(
    "Delete all footage",
    "All video, sound and photos go. The scores stay.",
    () => remove("footage"),
    "All footage is deleted.",
  );
  const recordings = h("section", {}, h("h2", {}, "Recordings"), used, budget, row(wipe));
  const loading = loader(async () => {
    const [guests, settings] = await Promise.all([get("guests"), get("settings")]);
    phones.show(guests);
    sound.show(settings.sound);
    secrecy.show(settings.hide_nertz);
    used.show(settings);
    budget.show(settings.budget_gb);
  });
  const columns = h("div.columns.even", {}, phones, h("div.stack", {}, secrecy, sound, recordings));
  return Object.assign(h("div.stack", {}, loading, columns), { update: loading.update });
}

function phonesOf({ players, guests }) {
  const line = ({ id, name, role }) => {
    const onchange = saving(({ value }) => put(`guests/${id}`, { role: value }));
    const appoint =
      role !== "camera" && select(ROLES, role, { onchange, "aria-label": `What ${name} may do` });
    const sendAway = () => remove(`guests/${id}`).then(() => toast(`${name} is removed.`));
    const dismiss = button("Remove", sendAway, "once", {
      "aria-label": `Remove ${name}`,
    });
    return h("li.row.spread", {}, name, row(appoint, dismiss));
  };
  const question = "Every phone must scan a new code, the camera too.";
  return [
    h("h2", {}, "Phones"),
    invitation(players),
    guests.length > 0 && h("ul.list", {}, guests.map(line)),
    players.length > 0 &&
      row(confirmed("Make a new code", question, () => remove("guests"), "There is a new code.")),
  ];
}

function secrecyOf(on) {
  const onchange = saving(({ checked }) => patch("settings", { hide_nertz: checked }));
  const box = h("input", { type: "checkbox", checked: on, onchange });
  return [
    h("h2", {}, "During play"),
    h("label.row", {}, box, "Hide the Nertz counts"),
    hint("Then anyone who waits to call has to guess how near the others are."),
  ];
}

function soundOf(on) {
  const onchange = saving(({ checked }) => patch("settings", { sound: checked }));
  return [
    h("h2", {}, "Sound"),
    h(
      "label.row",
      {},
      h("input", { type: "checkbox", checked: on, onchange }),
      "Record the table's sound",
    ),
    hint(
      "Hands are full at the call, so the button comes late. With sound, the shout suggests the ",
      "call's time. It is heard by the camera phone, or else by this computer while this dashboard is open.",
    ),
  ];
}

const usedOf = ({ used_gb, budget_gb, folder }) => [
  h("p", {}, `Footage takes ${room(used_gb)} of ${budget_gb} GB.`),
  h("progress", { value: used_gb, max: budget_gb || 1, "aria-label": "Room used" }),
  hint(
    "Past the budget, the oldest footage goes. Scores never do. It is all in ",
    h("code", {}, folder),
    ".",
  ),
];

function budgetOf(gigabytes) {
  const input = number(gigabytes, { step: "any", inputmode: "decimal", required: true });
  const saved = async () => {
    const budget_gb = input.valueAsNumber;
    const save = () => patch("settings", { budget_gb });
    element.reset(); // it shows the new budget once that is saved
    const over = (await get("settings")).used_gb - budget_gb;
    if (over <= 0) return save().then(() => toast("Saved."));
    const question = `To fit ${budget_gb} GB, ${room(over)} of the oldest footage is deleted for good.`;
    askFirst("Lower the budget", question, save, "Saved, and the oldest footage is deleted.");
  };
  const element = form(saved, row(field("Budget in GB", input), submit("Save")));
  return element;
}
