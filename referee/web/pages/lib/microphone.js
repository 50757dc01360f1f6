// The table's sound, sent to the referee while the host has it switched on.

import { post } from "./api.js";
import { sharedAudio } from "./vigil.js";

const RATE = 16000;
const PAGE = crypto.randomUUID();

let listening;

export function listen(wanted, failed) {
  if (wanted) listening ??= open().catch(() => failed("The microphone can't be used."));
  else listening = void listening?.then((close) => close?.());
}

async function open() {
  const untouched = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };
  const stream = await navigator.mediaDevices.getUserMedia({ audio: untouched });
  const audio = sharedAudio();
  await audio.audioWorklet.addModule("/lib/sampler.js");
  const sampler = new AudioWorkletNode(audio, "sampler", { processorOptions: { rate: RATE } });
  sampler.port.onmessage = ({ data }) => {
    const path = `camera/sound?page=${PAGE}&sent=${performance.now() / 1000}`;
    post(path, new Blob([data])).catch(() => {}); // a lost piece is a moment of silence
  };
  const source = audio.createMediaStreamSource(stream);
  source.connect(sampler).connect(audio.destination);
  return () => {
    stream.getTracks().forEach((track) => track.stop());
    sampler.port.onmessage = null;
    source.disconnect();
    sampler.disconnect();
  };
}
