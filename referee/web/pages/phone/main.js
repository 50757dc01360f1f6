// The camera page: joins, opens the rear camera, and keeps it sending.

import { get, invitationCode, pause, post } from "../lib/api.js";
import { Filming } from "../lib/filming.js";
import { listen } from "../lib/microphone.js";
import { keepVigil, soundAlarm } from "../lib/vigil.js";
import { vigilNotice } from "../parts/vigil_notice.js";

const CHECK_EVERY_MS = 1500;

const [video, status] = [document.querySelector("video"), document.querySelector("#status")];
const filming = new Filming(video);
let deaf = "";

async function check() {
  const { role } = await get("me");
  if (!["camera", "host"].includes(role)) throw new Error("Scan the host's camera code again.");
  keepVigil({ screen: true, alarm: true });
  const { sound, camera } = await get("board");
  listen(sound && camera?.source === "phone", (reason) => (deaf = reason));
  await filming.keepOn({ facingMode: "environment" });
  const rate = camera?.rate ? `, ${camera.rate} frames a second` : "";
  return `Sending ${video.videoWidth} × ${video.videoHeight}${rate}. ${deaf}`;
}

status.after(vigilNotice({ always: true }));
try {
  const code = invitationCode();
  if (code) await post("join", { code, name: "Camera" });
} catch (error) {
  status.textContent = error.message;
  throw error;
}
for (;;) {
  try {
    status.textContent = await check();
    soundAlarm(false);
  } catch (error) {
    status.textContent = error.message;
    soundAlarm(filming.wasHeard && !error.status);
  }
  await pause(CHECK_EVERY_MS);
}
