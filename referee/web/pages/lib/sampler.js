// An audio worklet: the microphone averaged down to 16-bit samples, a quarter second at a time.

registerProcessor(
  "sampler",
  class extends AudioWorkletProcessor {
    constructor({ processorOptions: { rate } }) {
      super();
      this.piece = new Int16Array(rate / 4);
      this.step = rate / sampleRate;
      this.filled = this.phase = this.sum = this.count = 0;
    }

    process([[samples = []]]) {
      for (const sample of samples) {
        this.sum += sample;
        this.count += 1;
        this.phase += this.step;
        if (this.phase < 1) continue;
        this.piece[this.filled] = 32767 * Math.max(-1, Math.min(1, this.sum / this.count));
        this.phase -= 1;
        this.sum = this.count = 0;
        this.filled = (this.filled + 1) % this.piece.length;
        if (!this.filled) this.port.postMessage(this.piece.slice());
      }
      return true;
    }
  },
);
