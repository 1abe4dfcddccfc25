import { connectThrough } from "./effects.mjs";
import { within } from "./waiting.mjs";

/** @import {Voice} from "./browser-speech.mjs" */
/** @typedef {{audio: Promise<string|null>, arrive: (audio: string|null) => void}} Clip */

const KEPT_LINES = 64;
const KEPT_CUED = 80;
const CLIP_MS = 8000;
const WAKE_MS = 300;
const SLOW_WAKE_MS = 5000; // after a click sound is allowed, but a busy computer may be slow to start it
const FADE_S = 0.04;

/** @type {{context: AudioContext, loudness: GainNode}|undefined} */
let speakers;

/** Browsers allow sound only after a click or a key, and take a moment to start it: call this on one. */
export function wakeSpeakers() {
  if (!speakers) {
    const context = new AudioContext();
    speakers = { context, loudness: new GainNode(context) };
    speakers.loudness.connect(context.destination);
  }
  return { ...speakers, awake: speakers.context.resume() };
}

/** @param {number} volume */
export function setClipVolume(volume) {
  if (speakers) speakers.loudness.gain.value = volume;
}

/** Speech that the bridge made. A line's clips come in order, but may come before the line does. */
export class Clips {
  /** @type {Map<string, {clips: Clip[], arrived: number}>} */
  #lines = new Map();

  /** @type {Map<string, AudioBuffer>} The starts of likely lines, ready to play. */
  #cued = new Map();

  /** @param {{key: string, audio: string}} message */
  async cue({ key, audio }) {
    // One that cannot be decoded now is sent again with its line.
    const buffer = speakers && (await decode(speakers.context, audio).catch(() => null));
    if (buffer) this.#cued.set(key, buffer);
    if (this.#cued.size > KEPT_CUED) this.#cued.delete([...this.#cued.keys()][0]);
  }

  /** @param {{line: string, audio: string|null}} message Null where the bridge could not make it. */
  receive({ line, audio }) {
    this.#clip(line, this.#of(line).arrived++).arrive(audio);
  }

  /**
   * @param {string} line
   * @param {{voice: Voice, clips: number, playback: number, cued: string|null}} speech
   * @param {number} volume
   * @param {AbortSignal} stop
   * @returns {Promise<"blocked"|"missing"|undefined>} Why nothing was heard.
   */
  async play(line, { voice, clips, playback, cued }, volume, stop) {
    const { context, loudness, awake } = wakeSpeakers();
    const patience = navigator.userActivation?.hasBeenActive ? SLOW_WAKE_MS : WAKE_MS;
    if (context.state !== "running") await within(patience, stop, awake);
    if (context.state !== "running") return "blocked";
    setClipVolume(volume);
    const fader = new GainNode(context);
    const release = connectThrough(voice.effect, fader, loudness);
    let end = 0;
    for (let number = 0; number < clips; number++) {
      const sent = () => this.#clip(line, number).audio.then((audio) => (audio ? decode(context, audio) : null));
      const buffer = (number === 0 && this.#cued.get(cued ?? "")) || (await within(CLIP_MS, stop, sent()));
      if (!buffer || stop.aborted) break;
      const source = new AudioBufferSourceNode(context, { buffer, playbackRate: playback });
      source.connect(fader);
      end = Math.max(end, context.currentTime);
      source.start(end);
      end += buffer.duration / playback;
    }
    await within((end - context.currentTime) * 1000, stop);
    if (stop.aborted) fader.gain.setTargetAtTime(0, context.currentTime, FADE_S / 3);
    setTimeout(release, 500);
    this.#lines.delete(line);
    return end || stop.aborted ? undefined : "missing";
  }

  /** @param {string} line */
  #of(line) {
    const found = this.#lines.get(line) ?? { clips: [], arrived: 0 };
    this.#lines.set(line, found);
    if (this.#lines.size > KEPT_LINES) this.#lines.delete([...this.#lines.keys()][0]);
    return found;
  }

  /**
   * @param {string} line
   * @param {number} number
   */
  #clip(line, number) {
    const { clips } = this.#of(line);
    if (!clips[number]) {
      const { promise, resolve } = Promise.withResolvers();
      clips[number] = { audio: promise, arrive: resolve };
    }
    return clips[number];
  }
}

/**
 * @param {AudioContext} context
 * @param {string} base64
 */
function decode(context, base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let place = 0; place < text.length; place++) bytes[place] = text.charCodeAt(place);
  return context.decodeAudioData(bytes.buffer);
}
