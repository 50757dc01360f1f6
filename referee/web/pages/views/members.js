// The list of members: adding one, a name or a handicap, and merging two entries.

import { get, patch, post, remove } from "../lib/api.js";
import {
  askFirst,
  button,
  buttonFor,
  dialog,
  focusFirstField,
  form,
  submit,
  toast,
} from "../lib/controls.js";
import { field, h, hint, listLine, panel, part, row, select } from "../lib/dom.js";
import { loader } from "../lib/loader.js";
import { isHost, isKeeper } from "../lib/state.js";
import { playerLink, tag } from "../lib/words.js";
import { pileSize } from "../setup/rules.js";

export const byName = (people) => people.toSorted((a, b) => a.name.localeCompare(b.name));

/** `added` gets the new member's id. */
export function newMember(added = () => {}) {
  const name = h("input", { required: true, maxlength: 40, autocomplete: "off" });
  const add = async () => {
    const { id } = await post("people", { name: name.value });
    name.value = "";
    added(id);
  };
  return form(add, row(field("A new member", name), h("button", {}, "Add")));
}

export function membersView() {
  const list = part("ul.list", (people) =>
    people.filter(({ left }) => !left).map((person) => memberLine(person, people)),
  );
  const [former, merged] = [part("div", formerMembers), part("div", mergesOf)];
  const loading = loader(async () => {
    const [people, merges] = await Promise.all([get("people"), isHost() ? get("merges") : []]);
    list.show(byName(people));
    former.show(byName(people.filter(({ left }) => left)));
    merged.show(merges, people);
  });
  const members = panel("Members", isKeeper() && newMember(), list);
  const view = h("div.narrow.stack", {}, loading, members, former, merged);
  return Object.assign(view, { update: loading.update });
}

const memberLine = (person, people) =>
  listLine(
    [playerLink(person), person.handicap && tag(`deals ${person.handicap}`, "quiet")],
    isKeeper() &&
      button("Change", () => change(person, people), "small", {
        "aria-label": `Change ${person.name}`,
      }),
  );

function formerMembers(people) {
  const back = ({ id, name }) =>
    buttonFor("Bring back", name, () => patch(`people/${id}`, { left: false }));
  const lines = people.map((person) => listLine(playerLink(person), isKeeper() && back(person)));
  return (
    lines.length > 0 &&
    panel(
      "Off the list",
      hint("Their results stay. They come back if they play again."),
      h("ul.list", {}, lines),
    )
  );
}

function mergesOf(merges, people) {
  const mergeLine = ({ id, name, into }) => {
    const kept = people.find((person) => person.id === into);
    const undo = () => remove(`merges/${id}`).then(() => toast(`${name} is on the list again.`));
    const undoing = buttonFor("Undo", `the merge of ${name}`, undo);
    return kept && listLine(`${name} into ${kept.name}`, undoing);
  };
  return merges.length > 0 && panel("Merged", h("ul.list", {}, merges.map(mergeLine)));
}

function change(person, people) {
  const name = h("input", { value: person.name, required: true, maxlength: 40 });
  const size = pileSize(person.handicap);
  const close = () => box.close();
  const save = async () => {
    const renamed = name.value.trim() !== person.name && { name: name.value };
    await patch(`people/${person.id}`, { ...renamed, handicap: size.valueAsNumber || null });
    close();
  };
  const strikeOff = async () => {
    await remove(`people/${person.id}`);
    close();
    toast(`${person.name} is off the list.`);
  };
  const box = dialog(
    person.name,
    form(
      save,
      row(field("Name", name), field("Handicap: cards in the Nertz pile", size)),
      row(submit("Save"), button("Take off the list", strikeOff)),
    ),
    isHost() && people.length > 1 && merging(person, people, close),
  );
  focusFirstField(box);
}

function merging(person, people, close) {
  const others = people.filter((other) => other !== person);
  const into = select([["", "Choose…"], ...others.map(({ id, name }) => [id, name])], "", {
    required: true,
  });
  const ask = () => {
    const kept = into.selectedOptions[0].textContent;
    const merge = () => post(`people/${person.id}/merge`, { into: Number(into.value) }).then(close);
    const question = `All that ${person.name} played becomes ${kept}'s. You can undo it on this page.`;
    askFirst("Merge them", question, merge, `${person.name} is merged into ${kept}.`);
  };
  return form(
    ask,
    hint("Is this person on the list twice?"),
    row(field("The entry to keep", into), h("button", {}, "Merge")),
  );
}
