// The host's settings: phones, sound, and the room that recordings take.

import { api, get, put, remove } from "../lib/api.js";
import { attempt, button, confirmed, form, number, submit, toast } from "../lib/controls.js";
import { field, h, hint, part, row, select } from "../lib/dom.js";
import { invitation } from "../parts/invitation.js";

const ROLES = [
  ["player", "Watches and calls"],
  ["scorekeeper", "Scorekeeper"],
];

export function settingsView() {
  const [phones, sound] = [part("section", phonesOf), part("section", soundOf)];
  const [used, budget] = [part("div", usedOf), part("div", budgetOf)];
  const wipe = confirmed(
    "Delete all footage",
    "All video, sound and photos go. The scores stay.",
    () => remove("footage"),
  );
  const recordings = h("section", {}, h("h2", {}, "Recordings"), used, budget, row(wipe));
  const view = h("div.columns.even", {}, phones, h("div.stack", {}, sound, recordings));
  const load = async () => {
    const [guests, settings] = await Promise.all([get("guests"), get("settings")]);
    phones.show(guests);
    sound.show(settings.sound);
    used.show(settings);
    budget.show(settings.budget_gb);
  };
  let revision;
  view.update = (board) => {
    if (revision !== board.revision) load().catch((error) => toast(error.message, "bad"));
    revision = board.revision;
  };
  return view;
}

function phonesOf({ players, guests }) {
  const line = ({ id, name, role }) => {
    const onchange = attempt(({ target }) => put(`guests/${id}`, { role: target.value }));
    const appoint =
      role !== "camera" && select(ROLES, role, { onchange, "aria-label": `What ${name} may do` });
    const dismiss = button("Remove", () => remove(`guests/${id}`), "", {
      "aria-label": `Remove ${name}`,
    });
    return h("li.row.spread", {}, name, row(appoint, dismiss));
  };
  const question = "Every phone must scan a new code, the camera too.";
  return [
    h("h2", {}, "Phones"),
    invitation(players),
    guests.length > 0 && h("ul.list", {}, guests.map(line)),
    players.length > 0 && row(confirmed("Make a new code", question, () => remove("guests"))),
  ];
}

function soundOf(on) {
  const onchange = attempt(({ target }) => api("PATCH", "settings", { sound: target.checked }));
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
  h("p", {}, `${used_gb.toFixed(2)} of ${budget_gb} GB are used.`),
  h("progress", { value: used_gb, max: budget_gb || 1, "aria-label": "Room used" }),
  hint(
    "Past the budget, the oldest footage goes. Scores never do. It is all in ",
    h("code", {}, folder),
    ".",
  ),
];

function budgetOf(gigabytes) {
  const input = number(gigabytes, { step: "any", inputmode: "decimal", required: true });
  const saved = () =>
    api("PATCH", "settings", { budget_gb: input.valueAsNumber }).then(() => toast("Saved."));
  return form(saved, row(field("Budget in GB", input), submit("Save")));
}
