import { within } from "./waiting.mjs";

/** @import {Effect} from "./effects.mjs" */
/** @typedef {{kind: "narrator"|"male"|"female", number: number, pitch: number, rate: number, effect: Effect}} Voice */

/** @param {string} names */
const anyOf = (names) => new RegExp(`\\b(${names.trim().split(/,\s+/).join("|")})\\b`, "i");

// Browsers do not say who a voice is. These are the names on Windows, macOS and ChromeOS.
const FEMALE = anyOf(`female, zira, hazel, susan, catherine, linda, heera, samantha, ava, zoe, allison, nicky, joelle,
  kate, stephanie, serena, martha, matilda, karen, isha, sangeeta, veena, moira, tessa, fiona, victoria,
  US English [12578], UK English [2467], Australian English [1-4]`);
const MALE = anyOf(`male, david, mark, george, james, richard, ravi, sean, alex, evan, nathan, tom, aaron, jamie,
  oliver, daniel, arthur, lee, gordon, rishi, US English [346], UK English [135], Australian English 5`);
// macOS's jokes, and its oldest voices.
const NOVELTY = anyOf(`albert, bad news, bahh, bells, boing, bubbles, cellos, deranged, good news, hysterical, jester,
  organ, superstar, trinoids, whisper, wobble, zarvox, eddy, flo, fred, grandma, grandpa, junior, kathy, ralph, reed,
  rocko, sandy, shelley`);
const VOICES_MS = 700;
const START_MS = 1500;

let woken = false;
let waited = false;
/** @type {Set<SpeechSynthesisUtterance>} An utterance that nothing refers to is collected, and never ends. */
const speaking = new Set();

/** An iPhone speaks later only if it has spoken once in answer to a touch. */
export function wakeBrowserSpeech() {
  if (!woken && globalThis.speechSynthesis) speechSynthesis.speak(new SpeechSynthesisUtterance(""));
  woken = true;
}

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
  if (local.length) Object.assign(utterance, cast(voice, local));
  /** @type {Promise<string>} */
  const ending = new Promise((resolve) => {
    utterance.onend = () => resolve("end");
    utterance.onerror = ({ error }) => resolve(error);
  });
  const starting = new Promise((resolve) => (utterance.onstart = resolve));
  speaking.add(utterance);
  speechSynthesis.speak(utterance);
  // Some browsers speak though they list no voice. Firefox then stays silent, and reports nothing at all.
  const silent = !all.length && !(await within(START_MS, stop, Promise.race([starting, ending])));
  const ended = silent ? undefined : await within(START_MS + (text.length * 90) / voice.rate, stop, ending);
  speaking.delete(utterance);
  if (!ended) speechSynthesis.cancel();
  if (silent && !stop.aborted) return "voiceless";
  if (ended === "not-allowed") return "blocked";
  return ended?.startsWith("synthesis") ? "voiceless" : undefined;
}

/**
 * @param {Voice} voice
 * @param {SpeechSynthesisVoice[]} installed
 */
function cast({ kind, number, pitch }, installed) {
  const serious = prefer(installed, ({ name }) => !NOVELTY.test(name));
  const english = prefer(serious, ({ lang }) => lang.startsWith("en"));
  /** @type {(wanted: RegExp, other: RegExp) => SpeechSynthesisVoice[]} */
  const ofGender = (wanted, other) =>
    prefer(
      prefer(english, ({ name }) => !other.test(name)),
      ({ name }) => wanted.test(name),
    );
  const [narrator] = ofGender(FEMALE, MALE);
  if (kind === "narrator") return { voice: narrator, pitch };
  const [wanted, other, towards] = kind === "male" ? [MALE, FEMALE, 0.6] : [FEMALE, MALE, 1.5];
  const suited = prefer(ofGender(wanted, other), (voice) => voice !== narrator);
  const voice = suited[number % suited.length];
  // Where only the other gender is installed, pitch has to do.
  return { voice, pitch: other.test(voice.name) ? Math.min(pitch * towards, 2) : pitch };
}

/**
 * @param {SpeechSynthesisVoice[]} voices
 * @param {(voice: SpeechSynthesisVoice) => boolean} wanted
 */
function prefer(voices, wanted) {
  return voices.some(wanted) ? voices.filter(wanted) : voices;
}
