// A hand has just been added elsewhere, and this page is asked whether it means that one.

import { get } from "../lib/api.js";
import { button, dialog, toast } from "../lib/controls.js";
import { grid, h, row } from "../lib/dom.js";
import { handName, pointsOf, signed } from "../lib/words.js";
import { decide } from "./decide.js";

/** `build` gets a function that makes the button for an answer. Null if nobody answers. */
function ask(title, build) {
  return new Promise((resolve) => {
    const choice = (label, answer, kind, act = () => {}) => {
      const chosen = async () => {
        await act();
        resolve(answer);
        box.close();
      };
      return button(label, chosen, kind);
    };
    const box = dialog(title, build(choice));
    box.addEventListener("close", () => setTimeout(() => resolve(null)));
  });
}

const pointsIn = (hand, name) => hand.scores.find(({ player }) => player === name)?.points ?? "–";

/** Whether what is `typed` is another hand than the one with this id. */
export async function isAnotherHand(id, { counts, caller }, rules) {
  const twin = await get(`hands/${id}`);
  const lines = counts.map((count) => [
    count.player,
    signed(pointsIn(twin, count.player)),
    signed(pointsOf(count, rules, caller)),
  ]);
  const differ = lines.some(([, theirs, ours]) => theirs !== ours);
  const once = () => toast(`${handName(twin)} counts once.`);
  const mine = () => decide(twin, ...counts, { kind: "caller", player: caller });
  return ask("Is this the same hand?", (choice) => [
    h("p", {}, `${handName(twin)} has just been added on another page.`),
    grid(["Player", "Added", "Typed here"], lines, "named"),
    row(
      choice(differ ? "The same: keep what was added" : "It is the same hand", false, "main", once),
      differ && choice("The same: use my numbers", false, "once", mine),
      choice("It is another hand", true, "once"),
    ),
  ]);
}

/** The same for one player's `count`, which otherwise corrects the hand with this id. */
export async function isForTheNextHand(id, count, rules) {
  const twin = await get(`hands/${id}`);
  const [was, now] = [pointsIn(twin, count.player), pointsOf(count, rules, twin.call?.by)];
  return ask("Which hand is this for?", (choice) => [
    h("p", {}, `A hand has just been added, with ${signed(was)} for you.`),
    row(
      choice(`That one: make it ${signed(now)}`, false, "main", () => decide(twin, count)),
      choice("The next hand", true, "once"),
    ),
  ]);
}
