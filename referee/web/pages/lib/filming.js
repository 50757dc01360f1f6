// The browser's camera, shown in a video element and sent to the referee.

import { Sender } from "./sender.js";

const WANTED = { width: 1920, height: 1080, frameRate: 30, resizeMode: "none" };
const REFUSALS = {
  NotAllowedError: "The camera is not allowed. Allow it for this page, and for the browser.",
  NotFoundError: "The browser finds no camera.",
  OverconstrainedError: "That camera is not plugged in.",
  NotReadableError: "The camera won't start. Close any other program that uses it.",
};

const open = (video) =>
  navigator.mediaDevices.getUserMedia({ video }).catch(({ name }) => {
    throw new Error(REFUSALS[name] ?? "The camera can't be used.");
  });

/** A browser names its cameras only once one has been allowed and opened. */
export async function listCameras() {
  const named = async () => {
    const devices = await navigator.mediaDevices.enumerateDevices();
    return devices.filter(({ kind, label }) => kind === "videoinput" && label);
  };
  const cameras = await named();
  if (cameras.length) return cameras;
  const stream = await open(true);
  return named().finally(() => stream.getTracks().forEach((track) => track.stop()));
}

export class Filming {
  #video;
  #sender;

  constructor(video) {
    [this.#video, this.#sender] = [video, new Sender(video)];
  }

  get wasHeard() {
    return this.#sender.wasHeard;
  }

  /** Opens the camera, unless it is open. Throws whatever keeps its frames from the referee. */
  async keepOn(which) {
    const video = this.#video;
    if (!video.srcObject?.active) video.srcObject = await open({ ...WANTED, ...which });
    await video.play();
    if (this.#sender.failure) throw this.#sender.failure;
  }

  stop() {
    this.#video.srcObject?.getTracks().forEach((track) => track.stop());
    this.#video.srcObject = this.#sender.failure = null;
  }
}
