// A player's own count, sent from their own phone. The last one to come adds the hand.

import { post } from "../lib/api.js";
import { form, submit, toast } from "../lib/controls.js";
import { fill, h, hint, part, row } from "../lib/dom.js";
import { drawer } from "../lib/drawers.js";
import { ownSide } from "../lib/state.js";
import { listed, nameOf, pointsOf, signed } from "../lib/words.js";
import { countFields, howToCount, otherWayButton, typesPoints } from "./count_fields.js";
import { showStandings } from "./standings.js";
import { isForTheNextHand } from "./twin.js";
import { whoButton } from "./who.js";

/** As the referee holds them, so that one which another phone has changed shows. */
export function waitingFor({ roster, rules, handed_in: counts }) {
  const sent = counts.map((count) => `${count.player} ${signed(pointsOf(count, rules))}`);
  const missing = roster.map(nameOf).filter((name) => counts.every((c) => c.player !== name));
  if (!sent.length) return "";
  const next = missing.length ? `Waiting for ${listed(missing)}` : "The scorekeeper says who called";
  return `Sent: ${sent.join(", ")}. ${next}.`;
}

/** Its `update` takes the match, or nothing while this phone has no count to send. */
export function ownCount() {
  const waiting = h("p", { role: "status" });
  let shown;
  const element = part("section.foremost", (match, player, rules, after, hand) => {
    if (!match) return null;
    if (!player) return [h("h2", {}, "Enter your own count"), row(whoButton("main"))];
    return [h("h2", {}, `Your count for ${hand}`), ownForm(match, player, rules, after), waiting];
  });

  function ownForm(match, player, rules, after) {
    const stored = drawer(`own count of ${player} in match ${match} after ${after}`);
    const texts = stored.read() ?? {};
    const keep = () => stored.keep(texts);
    let fields;
    const send = async (count, another) => {
      await post(`matches/${match}/own-count`, { count, after, another });
      document.activeElement.blur();
      toast("Your count is sent.");
    };
    const sending = form(async () => {
      const [count] = fields.read();
      try {
        await send(count, false);
      } catch (error) {
        if (!error.twin) throw error;
        const next = await isForTheNextHand(error.twin, count, rules);
        if (next) await send(count, true);
        if (next !== false) return;
        for (const label of Object.keys(texts)) delete texts[label];
        keep();
        build();
      }
    });
    const build = () => {
      fields = countFields([player], rules, typesPoints(), texts, keep);
      const how = hint(howToCount(typesPoints(), rules));
      fill(sending, fields, row(submit("Send"), otherWayButton(build)), how);
    };
    build();
    return sending;
  }

  element.update = (match) => {
    const after = match && (match.hands.at(-1)?.id ?? 0);
    const hand = match?.tally ? "the next game" : `hand ${match?.played + 1}`;
    element.show(match?.id, match && ownSide(match), match?.rules, after, hand);
    waiting.textContent = match ? waitingFor(match) : "";
    const sent = match?.handed_in.some(({ player }) => player === ownSide(match));
    if (shown !== undefined && after > shown) showStandings();
    element.classList.toggle("ruling", Boolean(match?.handed_in.length) && !sent);
    shown = after;
  };
  return element;
}
