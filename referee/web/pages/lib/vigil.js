// Keeping the screen on, and sounding the alarm.

const BEEP_EVERY_MS = 1500;
const PITCH_HZ = 880;

let lock, audio, beeping;

/** A browser lets go whenever the page is hidden, so this is called again and again. */
export function stayAwake(wanted) {
  if (!wanted) lock?.then((held) => held?.release());
  else if (!lock && !document.hidden) {
    lock = navigator.wakeLock?.request("screen").then(
      (held) => Object.assign(held, { onrelease: () => (lock = null) }),
      () => (lock = null),
    );
  }
}

export function soundAlarm(wanted) {
  if (wanted) beeping ??= setInterval(beep, BEEP_EVERY_MS);
  else beeping = clearInterval(beeping);
}

function beep() {
  audio ??= new AudioContext();
  audio.resume();
  const tone = new OscillatorNode(audio, { frequency: PITCH_HZ, type: "square" });
  tone.connect(new GainNode(audio, { gain: 0.25 })).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.35);
}
