// The list of members: adding one, a name or a handicap, and merging two entries.

import { get, patch, post, remove } from "../lib/api.js";
import { askFirst, button, dialog, form, submit, toast } from "../lib/controls.js";
import { field, h, hint, panel, part, row, select } from "../lib/dom.js";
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
    people.map((person) =>
      h(
        "li.row.spread",
        {},
        h(
          "span",
          {},
          playerLink(person),
          person.handicap && tag(`deals ${person.handicap}`, "quiet"),
        ),
        isKeeper() &&
          button("Change", () => change(person, people), "small", {
            "aria-label": `Change ${person.name}`,
          }),
      ),
    ),
  );
  const loading = loader(async () => list.show(byName(await get("people"))));
  const view = h("div.narrow", {}, loading, panel("Members", isKeeper() && newMember(), list));
  return Object.assign(view, { update: loading.update });
}

function change(person, people) {
  dialog(person.name, (close) => {
    const name = h("input", { value: person.name, required: true, maxlength: 40 });
    const size = pileSize(person.handicap);
    const save = async () => {
      const renamed = name.value.trim() !== person.name && { name: name.value };
      await patch(`people/${person.id}`, { ...renamed, handicap: size.valueAsNumber || null });
      close();
    };
    const strikeOff = async () => {
      await remove(`people/${person.id}`);
      close();
      toast("Someone who has played stays on the list, with their results.");
    };
    return [
      form(
        save,
        row(field("Name", name), field("Handicap: cards in the Nertz pile", size)),
        row(submit("Save"), person.member && button("Take off the list", strikeOff)),
      ),
      isHost() && people.length > 1 && merging(person, people, close),
    ];
  });
}

function merging(person, people, close) {
  const others = people.filter((other) => other !== person);
  const into = select([["", "Choose…"], ...others.map(({ id, name }) => [id, name])], "", {
    required: true,
  });
  const ask = () => {
    const kept = into.selectedOptions[0].textContent;
    const merge = () => post(`people/${person.id}/merge`, { into: Number(into.value) }).then(close);
    const question = `All that ${person.name} played becomes ${kept}'s. This can't be undone.`;
    askFirst("Merge them", question, merge, `${person.name} is merged into ${kept}.`);
  };
  return form(
    ask,
    hint("Is this person on the list twice?"),
    row(field("The entry to keep", into), h("button", {}, "Merge")),
  );
}
