// A video's frames, encoded and posted in batches, each with the time of its capture.

import { api, pause } from "./api.js";

const PAGE = crypto.randomUUID();
const H264 = { codec: "avc1.42e028", avc: { format: "annexb" }, latencyMode: "realtime" };
const BITS_PER_S = 8e6;
const LONGEST_SIDE_PX = 1920;
const MOST_ENCODING = 3; // frames; a slow phone skips the rest
const MOST_WAITING_S = 2; // on slow Wi-Fi, rather than fall ever further behind
const KEYFRAME_S = 2;
const TIMEOUT_MS = 4000;
const RETRY_MS = 500;

export class Sender {
  failure = null;
  wasHeard = false;
  #codec = window.VideoEncoder ? "h264" : "mjpeg";
  #canvas = document.createElement("canvas");
  #waiting = [];
  #jpegs = Promise.resolve();
  #encoding = 0;
  #keyframeDue = 0;
  #broken = true; // until the next keyframe
  #posting = false;
  #encoder;

  constructor(video) {
    const each = (now, { captureTime }) => {
      video.requestVideoFrameCallback(each);
      // Some browsers give no capture time, or one from another clock.
      this.#take(video, (Math.abs(now - captureTime) < 1000 ? captureTime : now) / 1000);
    };
    video.requestVideoFrameCallback(each);
  }

  #take(video, t) {
    if ((this.#encoder?.encodeQueueSize ?? this.#encoding) >= MOST_ENCODING) return;
    const canvas = this.#canvas;
    const size = [video.videoWidth, video.videoHeight];
    const scale = Math.min(1, LONGEST_SIDE_PX / Math.max(...size));
    const [width, height] = size.map((side) => 2 * Math.round((side * scale) / 2));
    if (width !== canvas.width || height !== canvas.height) {
      Object.assign(canvas, { width, height });
      this.#dropEncoder();
    }
    // Drawing applies the phone's orientation, which a frame taken straight from the video lacks.
    canvas.getContext("2d", { alpha: false }).drawImage(video, 0, 0, width, height);
    if (this.#codec === "h264") this.#asH264(t);
    else this.#asJpeg(t);
  }

  #asH264(t) {
    if (!this.#encoder) {
      const output = (chunk) => {
        const bytes = new Uint8Array(chunk.byteLength);
        chunk.copyTo(bytes);
        this.#add(chunk.timestamp / 1e6, new Blob([bytes]), chunk.type === "key");
      };
      const error = () => {
        this.#codec = this.wasHeard ? "h264" : "mjpeg"; // a phone that slept only lost its encoder
        this.#dropEncoder();
      };
      const { width, height } = this.#canvas;
      this.#encoder = new VideoEncoder({ output, error });
      this.#encoder.configure({ ...H264, width, height, bitrate: BITS_PER_S, framerate: 30 });
    }
    const frame = new VideoFrame(this.#canvas, { timestamp: Math.round(t * 1e6) });
    const keyFrame = t >= this.#keyframeDue;
    if (keyFrame) this.#keyframeDue = t + KEYFRAME_S;
    this.#encoder.encode(frame, { keyFrame });
    frame.close();
  }

  #asJpeg(t) {
    const jpeg = new Promise((resolve) => this.#canvas.toBlob(resolve, "image/jpeg", 0.8));
    this.#encoding += 1;
    this.#jpegs = this.#jpegs.then(async () => {
      const content = await jpeg;
      this.#encoding -= 1;
      if (content) this.#add(t, content, true);
    });
  }

  #dropEncoder() {
    if (this.#encoder?.state === "configured") this.#encoder.close();
    this.#encoder = undefined;
    this.#startOver();
  }

  #startOver() {
    [this.#waiting, this.#broken, this.#keyframeDue] = [[], true, 0];
  }

  #add(t, content, standsAlone) {
    if (t - this.#waiting[0]?.t > MOST_WAITING_S) this.#startOver();
    this.#broken &&= !standsAlone;
    if (this.#broken) return;
    const header = new DataView(new ArrayBuffer(12));
    header.setFloat64(0, t, true);
    header.setUint32(8, content.size, true);
    this.#waiting.push({ t, parts: [header, content] });
    if (!this.#posting) this.#post();
  }

  async #post() {
    this.#posting = true;
    while (this.#waiting.length) {
      const batch = new Blob(this.#waiting.splice(0).flatMap((frame) => frame.parts));
      const path = `camera/frames?page=${PAGE}&codec=${this.#codec}&sent=${performance.now() / 1000}`;
      try {
        const { decoded } = await api("POST", path, batch, {
          signal: AbortSignal.timeout(TIMEOUT_MS),
        });
        [this.failure, this.wasHeard] = [null, this.wasHeard || decoded];
        if (!decoded) this.#startOver();
      } catch (error) {
        this.failure = error;
        await pause(RETRY_MS);
        this.#startOver();
      }
    }
    this.#posting = false;
  }
}
