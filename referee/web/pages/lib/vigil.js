// Keeping the screen on, and sounding the alarm. Safari allows each only from a tap.

const BEEP_EVERY_MS = 1500;
const PITCH_HZ = 880;
const ANSWER_MS = 700; // a browser that needs no tap has agreed by then

let wants = {};
let lock, held, audio, beeping, tapped;
let askedAt = 0;

/** The page's one audio context, so that a tap starts the alarm and the microphone alike. */
export const sharedAudio = () => (audio ??= new AudioContext());

/** A browser lets go whenever the page is hidden, so this is called again and again. */
export function keepVigil({ screen, alarm }) {
  const anew = (screen && !wants.screen) || (alarm && !wants.alarm);
  if (anew) [askedAt, tapped] = [performance.now(), false];
  wants = { screen, alarm };
  ask();
}

/** What the browser has granted, in words, and whether a tap may get more. Null until known. */
export function vigilState() {
  if (!wants.alarm || performance.now() - askedAt < ANSWER_MS) return null;
  const audible = audio.state === "running";
  if (held && audible) return { text: "The screen stays on, and the alarm can sound.", good: true };
  const lacks = [!held && "The screen may lock.", !audible && "The alarm is silent."];
  const needsTap = !tapped && (!audible || Boolean(navigator.wakeLock));
  const remedy = !held && !needsTap && "Set this device never to lock, or leave its power saving.";
  return { text: [...lacks, remedy].filter(Boolean).join(" "), needsTap };
}

function ask() {
  if (wants.alarm && sharedAudio().state !== "running") audio.resume().catch(() => {});
  if (!wants.screen) held?.release();
  else if (!lock && !document.hidden) {
    const lose = () => (lock = held = null);
    lock = navigator.wakeLock
      ?.request("screen")
      .then((granted) => (held = Object.assign(granted, { onrelease: lose })), lose);
  }
}

function tap() {
  if (vigilState()?.needsTap) [askedAt, tapped] = [performance.now(), true];
  if (!held) lock = null; // a request from before the tap may yet be refused
  ask();
}

for (const kind of ["click", "keydown"]) addEventListener(kind, tap, true);
document.addEventListener("visibilitychange", () => {
  [askedAt, tapped] = [performance.now(), false];
  ask();
});

export function soundAlarm(wanted) {
  if (wanted) beeping ??= setInterval(beep, BEEP_EVERY_MS);
  else beeping = clearInterval(beeping);
}

function beep() {
  if (sharedAudio().state !== "running") return; // or the beeps would all sound at the next tap
  const tone = new OscillatorNode(audio, { frequency: PITCH_HZ, type: "square" });
  tone.connect(new GainNode(audio, { gain: 0.25 })).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.35);
}
