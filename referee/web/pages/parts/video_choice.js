// Choosing a video to score, from any page, and sending it to the referee.

import { upload } from "../lib/api.js";
import { fileButton } from "../lib/controls.js";
import { isHost } from "../lib/state.js";

/** The file on its way, with the `share` that has gone, or why it was refused. */
export const sending = { name: null, share: 0, problem: null };

async function send(file) {
  if (sending.name) throw new Error(`${sending.name} is still being read.`);
  Object.assign(sending, { name: file.name, share: 0, problem: null });
  location.hash = "#/video";
  const path = `video?name=${encodeURIComponent(file.name.slice(-300))}`;
  await upload(path, file, (share) => (sending.share = share)).catch((error) => {
    sending.problem = error.message;
  });
  sending.name = null;
}

export const videoButton = (label = "Score a video") =>
  isHost() && fileButton(label, "video/*,.mkv,.mts", send);
