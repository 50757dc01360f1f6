// What is wrong, above every view, and the alarm for lost video.

import { button } from "../lib/controls.js";
import { h, part } from "../lib/dom.js";
import { isHost, state } from "../lib/state.js";
import { soundAlarm } from "../lib/vigil.js";
import { sentence } from "../lib/words.js";
import { useOwnCamera } from "./own_camera.js";

export function banners() {
  let silenced = false;
  const silence = () => {
    silenced = true;
    element.update();
  };
  const element = part("div", (offline, alarm, ringing, problems, webcam) => [
    offline && h("p.banner", {}, "The referee doesn't answer. Trying again…"),
    alarm && h("p.banner", {}, `${alarm} `, ringing && button("Silence", silence)),
    problems.map((problem) => h("p.banner", {}, sentence(problem))),
    webcam && h("p.banner", {}, "Or film through the browser instead. ", useOwnCamera()),
  ]);
  element.update = () => {
    const camera = state.offline ? null : state.board?.filming;
    const alarm = state.offline ? null : state.board?.alarm;
    silenced &&= Boolean(alarm);
    const ringing = Boolean(alarm) && isHost() && !silenced;
    soundAlarm(ringing);
    const problems = camera?.problems ?? [];
    const failing = camera?.source === "webcam" && camera.state !== "on" && problems.length > 0;
    element.show(state.offline, alarm, ringing, problems, failing && isHost());
  };
  return element;
}
