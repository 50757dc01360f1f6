// The camera page: joins, and films with the rear camera for as long as the referee wants it.

import { get, pause } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { Filming } from "../lib/filming.js";
import { invitationCode, join, reloadOnNewCode } from "../lib/joining.js";
import { listen } from "../lib/microphone.js";
import { keepVigil, soundAlarm } from "../lib/vigil.js";
import { vigilNotice } from "../parts/vigil_notice.js";

const CHECK_EVERY_MS = 1500;
const OFF = "The camera is off. It starts again when the host chooses a phone.";

const [video, status] = [document.querySelector("video"), document.querySelector("#status")];
const filming = new Filming(video);
const silence = button("Silence", () => ring((silenced = true)), "main", { hidden: true });
let deaf = "";
let silenced = false;

function ring(trouble) {
  silenced &&= trouble;
  silence.hidden = !trouble || silenced;
  soundAlarm(!silence.hidden);
}

function rest() {
  filming.stop();
  listen(false);
  keepVigil({ screen: false, alarm: false });
  video.hidden = true;
}

async function check() {
  if (invitationCode()) await join("Camera");
  const { role } = await get("me");
  const board = ["camera", "host"].includes(role) && (await get("board"));
  if (board.camera?.source !== "phone") {
    rest();
    return board ? OFF : "Scan the host's camera code again.";
  }
  video.hidden = false;
  keepVigil({ screen: true, alarm: true });
  listen(board.sound, (reason) => (deaf = reason));
  await filming.keepOn({ facingMode: "environment" });
  const rate = board.camera.rate ? `, ${board.camera.rate} frames a second` : "";
  return `Sending ${video.videoWidth} × ${video.videoHeight}${rate}. ${deaf}`;
}

reloadOnNewCode();
status.after(silence, vigilNotice({ always: true }));
for (;;) {
  try {
    status.textContent = await check();
    ring(false);
  } catch (error) {
    status.textContent = error.message;
    ring(filming.wasHeard && !video.hidden && !error.status);
  }
  await pause(CHECK_EVERY_MS);
}
