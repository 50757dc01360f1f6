// The browser's camera, shown in a video element and sent to the referee.

import { Sender } from "./sender.js";

const WANTED = { width: 1920, height: 1080, frameRate: 30, resizeMode: "none" };
const REFUSALS = {
  NotAllowedError: "The camera is not allowed. Allow it for this page, and for the browser.",
  NotFoundError: "The browser finds no camera.",
  OverconstrainedError: "That camera is not plugged in.",
  NotReadableError: "The camera won't start. Close any other program that uses it.",
};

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
    if (!video.srcObject?.active) {
      const wanted = { video: { ...WANTED, ...which } };
      video.srcObject = await navigator.mediaDevices.getUserMedia(wanted).catch(({ name }) => {
        throw new Error(REFUSALS[name] ?? "The camera can't be used.");
      });
    }
    await video.play();
    if (this.#sender.failure) throw this.#sender.failure;
  }

  stop() {
    this.#video.srcObject?.getTracks().forEach((track) => track.stop());
    this.#video.srcObject = this.#sender.failure = null;
  }
}
