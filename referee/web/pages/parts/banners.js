// What is wrong, above every view, and the alarm for lost video.

import { post, put } from "../lib/api.js";
import { button, confirmed, toast } from "../lib/controls.js";
import { h, link, part } from "../lib/dom.js";
import { isHost, state } from "../lib/state.js";
import { soundAlarm } from "../lib/vigil.js";
import { sentence } from "../lib/words.js";
import { useOwnCamera } from "./own_camera.js";

const SILENT = "The referee doesn't answer. Trying again…";
const KEPT_OUT = "The host is keeping phones out. This page comes back when they are let in.";

export function banners() {
  let silenced = false;
  const silence = () => {
    silenced = true;
    element.update();
  };
  const element = part("div", (offline, alarm, ringing, problems, webcam, host) => [
    offline && h("p.banner", {}, offline),
    alarm && h("p.banner", {}, `${alarm} `, ringing && button("Silence", silence)),
    problems.map((problem) => h("p.banner", {}, sentence(problem))),
    webcam && h("p.banner", {}, "Or film through the browser instead. ", useOwnCamera()),
    host && forTheHost(...host),
  ]);
  element.update = () => {
    const camera = state.offline ? null : state.board?.filming;
    const alarm = state.offline ? null : state.board?.alarm;
    silenced &&= Boolean(alarm);
    const ringing = Boolean(alarm) && isHost() && !silenced;
    soundAlarm(ringing);
    const problems = camera?.problems ?? [];
    const failing = camera?.source === "webcam" && camera.state !== "on" && problems.length > 0;
    const offline = state.offline && (state.keptOut ? KEPT_OUT : SILENT);
    const toMend = [camera?.needs_password, camera?.untrusted, state.board?.backup_problem];
    const host = !offline && state.board && isHost() && toMend;
    element.show(offline, alarm, ringing, problems, failing && isHost(), host);
  };
  return element;
}

function forTheHost(needsPassword, certificate, backupProblem) {
  const backUp = () => post("backup").then(() => toast("The scores are backed up."));
  const trust = () =>
    confirmed(
      "Trust this camera",
      "Whatever answers at that address is then sent the password.",
      () => put("camera/certificate", { certificate }),
      "It is trusted from now on.",
    );
  return [
    needsPassword && h("p.banner", {}, link("Type the camera's password", "#/setup/camera")),
    certificate && h("p.banner", {}, "Have you reset or replaced the camera? ", trust()),
    backupProblem && h("p.banner", {}, `${backupProblem} `, button("Back up now", backUp)),
  ];
}
