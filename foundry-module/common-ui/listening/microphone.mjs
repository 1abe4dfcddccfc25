import { Refusal } from "../link.mjs";
import { t } from "../text.mjs";

// Opening a microphone takes long enough to lose the first word, so it stays open between turns.
const IDLE_MS = 5 * 60_000;
const BITS_A_SECOND = 32_000;
const METER_MS = 25;
const PAUSE_MS = 100;
const QUIET = 0.2; // of the loudest so far
const SPEECH = 0.03;
const MUTED = 0.001;

/** @returns {string|null} Why this page can have no microphone. */
export function noMicrophone() {
  if (!isSecureContext) return t("listening.microphone.insecure");
  return navigator.mediaDevices && "MediaRecorder" in window ? null : t("listening.microphone.unsupported");
}

/** Records only between `record` and the call of what that returns. */
export class Microphone {
  /** @type {Promise<{stream: MediaStream, context: AudioContext, analyser: AnalyserNode}>|null} */
  #opening = null;
  /** @type {ReturnType<typeof setTimeout>|undefined} */
  #idle;

  /**
   * @param {(level: number) => void} onLevel From 0 to 1.
   * @param {(soFar: Blob) => void} onPause Each time the speaker falls silent.
   * @returns {Promise<() => Promise<{sound: Blob, muted: boolean}>>} Once it is recording, the way to finish.
   */
  async record(onLevel, onPause) {
    clearTimeout(this.#idle);
    const { stream, context, analyser } = await this.#open();
    context.resume();
    const recorder = new MediaRecorder(stream, { audioBitsPerSecond: BITS_A_SECOND });
    /** @type {Blob[]} */
    const pieces = [];
    recorder.ondataavailable = ({ data }) => {
      pieces.push(data);
      if (recorder.state === "recording") onPause(new Blob(pieces));
    };
    /** @type {Promise<Blob>} */
    const recorded = new Promise((resolve) => (recorder.onstop = () => resolve(new Blob(pieces))));
    const samples = new Float32Array(analyser.fftSize);
    let peak = 0;
    let lastLoud = Infinity;
    const meter = setInterval(() => {
      analyser.getFloatTimeDomainData(samples);
      const level = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
      peak = Math.max(peak, level);
      if (level > Math.max(SPEECH, peak * QUIET)) lastLoud = performance.now();
      else if (performance.now() - lastLoud >= PAUSE_MS) {
        lastLoud = Infinity;
        recorder.requestData();
      }
      onLevel(Math.sqrt(level));
    }, METER_MS);
    recorder.start();
    return async () => {
      clearInterval(meter);
      recorder.stop();
      clearTimeout(this.#idle);
      this.#idle = setTimeout(() => this.close(), IDLE_MS);
      return { sound: await recorded, muted: context.state === "running" && peak < MUTED };
    };
  }

  async close() {
    const opening = this.#opening;
    this.#opening = null;
    const open = await opening?.catch(() => null);
    for (const track of open?.stream.getTracks() ?? []) track.stop();
    await open?.context.close();
  }

  async #open() {
    this.#opening ??= navigator.mediaDevices.getUserMedia({ audio: { channelCount: 1 } }).then((stream) => {
      const context = new AudioContext();
      const analyser = new AnalyserNode(context, { fftSize: 2048 });
      context.createMediaStreamSource(stream).connect(analyser);
      stream.getTracks()[0].onended = () => this.close(); // unplugged
      return { stream, context, analyser };
    });
    try {
      return await this.#opening;
    } catch (error) {
      this.#opening = null;
      throw new Refusal("microphone", whyNot(/** @type {Error} */ (error).name));
    }
  }
}

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
export function base64Of(blob) {
  const reader = new FileReader();
  reader.readAsDataURL(blob);
  return new Promise((resolve) => (reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "")));
}

/** @param {string} fault */
function whyNot(fault) {
  if (fault === "NotAllowedError") return t("listening.microphone.blocked");
  return fault === "NotFoundError" ? t("listening.microphone.missing") : t("listening.microphone.busy");
}
