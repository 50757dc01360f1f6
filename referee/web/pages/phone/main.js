// The camera page: joins, opens the rear camera, and keeps it sending.

import { get, invitationCode, pause, post } from "../lib/api.js";
import { listen } from "../lib/microphone.js";
import { soundAlarm, stayAwake } from "../lib/vigil.js";
import { Sender } from "./sender.js";

const CHECK_EVERY_MS = 1500;
const WANTED = {
  facingMode: "environment",
  width: 1920,
  height: 1080,
  frameRate: 30,
  resizeMode: "none",
};

const [video, status] = [document.querySelector("video"), document.querySelector("#status")];
const sender = new Sender(video);
let deaf = "";

async function check() {
  const { role } = await get("me");
  if (!["camera", "host"].includes(role)) throw new Error("Scan the host's camera code again.");
  if (!video.srcObject?.active) {
    video.srcObject = await navigator.mediaDevices.getUserMedia({ video: WANTED }).catch(() => {
      throw new Error("The camera can't be used. Allow it for this page in the browser.");
    });
  }
  await video.play();
  stayAwake(true);
  const { sound, camera } = await get("board");
  listen(sound && camera?.kind === "phone", (reason) => (deaf = reason));
  if (sender.failure) throw sender.failure;
  const rate = camera?.rate ? `, ${camera.rate} frames a second` : "";
  return `Sending ${video.videoWidth} × ${video.videoHeight}${rate}. ${deaf}`;
}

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
    soundAlarm(sender.wasHeard && !error.status);
  }
  await pause(CHECK_EVERY_MS);
}
