// The browser's own speech. It is off until it is switched on, on each device.

const DRAWER = "voice";

export const canSpeak = () => "speechSynthesis" in window;
export const isVoiceOn = () => canSpeak() && localStorage.getItem(DRAWER) === "on";

/** Safari speaks only once a tap has asked it to, so this says something. */
export function switchVoice(on) {
  localStorage.setItem(DRAWER, on ? "on" : "off");
  speechSynthesis.cancel();
  say("The voice is on.");
}

export function say(text) {
  if (!isVoiceOn() || !text) return;
  const words = new SpeechSynthesisUtterance(text);
  const english = speechSynthesis.getVoices().filter(({ lang }) => lang.startsWith("en"));
  words.lang = "en";
  words.voice = english.find((voice) => voice.localService) ?? null; // others need the internet
  speechSynthesis.speak(words);
}
