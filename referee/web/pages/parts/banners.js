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
  const element = part("div", (offline, lost, ringing, problems, webcam) => [
    offline && h("p.banner", {}, "The referee doesn't answer. Trying again…"),
    lost &&
      h(
        "p.banner",
        {},
        "The video is lost, and plays are not seen. ",
        ringing && button("Silence", silence),
      ),
    problems.map((problem) => h("p.banner", {}, sentence(problem))),
    webcam && h("p.banner", {}, "Or film through the browser instead. ", useOwnCamera()),
  ]);
  element.update = () => {
    const camera = state.offline ? null : state.board?.camera;
    const lost = camera?.state === "lost";
    silenced &&= lost;
    const ringing = lost && isHost() && !silenced;
    soundAlarm(ringing);
    const problems = camera?.problems ?? [];
    const failing = camera?.source === "webcam" && camera.state !== "on" && problems.length > 0;
    element.show(state.offline, lost, ringing, problems, failing && isHost());
  };
  return element;
}
