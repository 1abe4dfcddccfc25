import { within } from "./waiting.mjs";

/** @typedef {{kind: "narrator"|"male"|"female", number: number, pitch: number, rate: number}} Voice */

// Browsers do not say who a voice is. These are the names on Windows and macOS.
const FEMALE = /female|zira|hazel|susan|catherine|linda|heera|samantha|karen|moira|tessa|fiona|victoria|kathy|serena/i;
const SINGING = /bells|bubbles|cellos|organ|(good|bad) news|jester|boing|bahh|wobble|whisper/i;
const VOICES_MS = 700;

let waited = false;
/** @type {Set<SpeechSynthesisUtterance>} An utterance that nothing refers to is collected, and never ends. */
const speaking = new Set();

/**
 * Say a text with the browser's own speech. Always settles, though browsers do not always report the end.
 * @param {string} text
 * @param {Voice} voice
 * @param {number} volume
 * @param {AbortSignal} stop
 * @returns {Promise<"blocked"|"voiceless"|undefined>} Why nothing was heard.
 */
export async function speakInBrowser(text, voice, volume, stop) {
  if (!globalThis.speechSynthesis) return "voiceless";
  if (!waited && !speechSynthesis.getVoices().length) {
    await within(VOICES_MS, stop, new Promise((resolve) => speechSynthesis.addEventListener("voiceschanged", resolve)));
    waited = true;
  }
  if (stop.aborted) return;
  const all = speechSynthesis.getVoices();
  // The others send the text to the browser's maker.
  const local = all.filter((installed) => installed.localService !== false);
  if (all.length && !local.length) return "voiceless";

  const utterance = Object.assign(new SpeechSynthesisUtterance(text), { volume, pitch: voice.pitch, rate: voice.rate });
  if (local.length) utterance.voice = cast(voice, local);
  /** @type {Promise<string>} */
  const ending = new Promise((resolve) => {
    utterance.onend = () => resolve("end");
    utterance.onerror = ({ error }) => resolve(error);
  });
  speaking.add(utterance);
  speechSynthesis.speak(utterance);
  const ended = await within(1500 + (text.length * 90) / voice.rate, stop, ending);
  speaking.delete(utterance);
  if (!ended) speechSynthesis.cancel();
  if (ended === "not-allowed") return "blocked";
  return ended?.startsWith("synthesis") ? "voiceless" : undefined;
}

/**
 * @param {Voice} voice
 * @param {SpeechSynthesisVoice[]} installed
 */
function cast({ kind, number }, installed) {
  const english = prefer(installed, ({ lang, name }) => lang.startsWith("en") && !SINGING.test(name));
  const [narrator] = prefer(english, ({ name }) => FEMALE.test(name));
  if (kind === "narrator") return narrator;
  const others = prefer(english, (other) => other !== narrator);
  const suited = prefer(others, ({ name }) => FEMALE.test(name) === (kind === "female"));
  return suited[number % suited.length];
}

/**
 * @param {SpeechSynthesisVoice[]} voices
 * @param {(voice: SpeechSynthesisVoice) => boolean} wanted
 */
function prefer(voices, wanted) {
  return voices.some(wanted) ? voices.filter(wanted) : voices;
}
