// The host's settings: phones, sound, and the room that recordings take.

import { get, patch, remove } from "../lib/api.js";
import { askFirst, confirmed, form, number, settingBox, submit, toast } from "../lib/controls.js";
import { field, h, hint, panel, part, row, stack, twoColumns } from "../lib/dom.js";
import { loader } from "../lib/loader.js";
import { room } from "../lib/words.js";
import { phones } from "../parts/phones.js";

export function settingsView() {
  const [joining, switches] = [phones(), part("div.stack", switchesOf)];
  const [used, budget] = [part("div", usedOf), part("div", budgetOf)];
  const wipe = confirmed(
    "Delete all footage",
    "All video, sound and photos go. The scores stay.",
    () => remove("footage"),
    "All footage is deleted.",
  );
  const recordings = panel("Recordings", used, budget, row(wipe));
  const loading = loader(async () => {
    const settings = await get("settings");
    used.show(settings);
    budget.show(settings.budget_gb);
  });
  const view = stack(loading, twoColumns(panel("Phones", joining), [switches, recordings], "even"));
  view.update = (board) => {
    switches.show(board.hide_nertz, board.sound);
    [loading, joining].forEach((one) => one.update(board));
  };
  return view;
}

const switchesOf = (hidden, sound) => [
  panel(
    "During play",
    settingBox("Hide the Nertz counts", "hide_nertz", hidden),
    hint("Then anyone who waits to call has to guess how near the others are."),
  ),
  panel(
    "Sound",
    settingBox("Record the table's sound", "sound", sound),
    hint(
      "Hands are full at the call, so the button comes late. With sound, the shout suggests the ",
      "call's time. It is heard by the camera phone, or else by this computer while this ",
      "dashboard is open.",
    ),
  ),
];

const usedOf = ({ used_gb, budget_gb, folder }) => [
  h("p", {}, `Footage takes ${room(used_gb)} of ${budget_gb} GB.`),
  h("progress", { value: used_gb, max: budget_gb || 1, "aria-label": "Room used" }),
  hint(
    "Past the budget, the oldest footage goes. Scores never do. With a budget of 0, nothing is ",
    "recorded. It is all in ",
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
    const question = budget_gb
      ? `To fit ${budget_gb} GB, ${room(over)} of the oldest footage is deleted for good.`
      : "All footage is deleted for good, and there will be no replays. The scores stay.";
    askFirst("Lower the budget", question, save, "Saved, and the oldest footage is deleted.");
  };
  const element = form(saved, row(field("Budget in GB", input), submit("Save")));
  return element;
}
