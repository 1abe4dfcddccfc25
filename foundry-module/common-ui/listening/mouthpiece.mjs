import { newId } from "../dom.mjs";
import { Refusal } from "../link.mjs";
import { t } from "../text.mjs";
import { base64Of, Microphone, noMicrophone } from "./microphone.mjs";

/** @import {Seat} from "../seat.mjs" */
/** @import {Command, Json, View} from "../types.mjs" */

/**
 * @typedef {object} Reading
 * @property {string} label
 * @property {Command} command
 * @property {string} group
 * @property {string|null} cost
 * @property {string|null} warning
 * @property {boolean} [odds] It is a roll, whose chances can be shown.
 */

/**
 * What came of a phrase.
 * @typedef {object} Heard
 * @property {string} id
 * @property {string} heard
 * @property {"acted"|"choose"|"answered"|"agreed"|"nothing"|"refused"} outcome
 * @property {string} message
 * @property {Reading[]} readings
 * @property {string[]} [examples]
 * @property {boolean} [may_suggest]
 * @property {View} [view] The table that the readings were made for.
 */

/** @typedef {{state: string, message: string, progress: number|null, most_seconds: number}} Status */

/** @typedef {{seq: number|undefined, selected: string|null, targets: string[]}} Moment */

const TAP_MS = 250;

/** One speaker's phrases, from the key going down to the result. No method rejects with a Refusal. */
export class Mouthpiece {
  /** @type {Heard|null} */
  latest = null;
  recording = false;
  /** How many phrases are on their way. */
  waiting = 0;
  level = 0;
  #seat;
  #onChange;
  #microphone = new Microphone();
  /** @type {((keep: boolean) => void)|null} */
  #release = null;

  /**
   * @param {Seat} seat
   * @param {() => void} onChange
   */
  constructor(seat, onChange) {
    this.#seat = seat;
    this.#onChange = onChange;
  }

  get held() {
    return Boolean(this.#release);
  }

  /** @returns {Status|undefined} */
  get status() {
    return this.#seat.hello.listening;
  }

  /** @returns {string|null} Why this speaker can only type. */
  get obstacle() {
    return noMicrophone() ?? (this.status?.state === "off" ? this.status.message : null);
  }

  /** @returns {Moment} */
  moment() {
    const { view, selected, targets } = this.#seat;
    return { seq: view?.seq, selected, targets: [...new Set(targets)] };
  }

  /** The key goes down. Repeats are ignored. */
  async start() {
    if (this.held) return;
    await this.#attempt("", async () => {
      const began = this.moment();
      const sound = await this.#record();
      if (sound) await this.#send({ audio: await base64Of(sound) }, began);
    });
  }

  /** The key comes up. */
  stop() {
    this.#release?.(true);
  }

  cancel() {
    this.#release?.(false);
  }

  /**
   * @param {string} text
   * @param {Moment} [began] When the typing began.
   */
  async say(text, began = this.moment()) {
    await this.#attempt(text, () => this.#send({ text }, began));
  }

  /**
   * A reading is played under its phrase's id, so that one phrase never does two things.
   * @param {Heard} phrase
   * @param {Reading} reading
   */
  async choose(phrase, { command, label }) {
    const { type, ...fields } = command;
    this.#show({ ...phrase, readings: [], message: "" });
    await this.#attempt(phrase.heard, async () => {
      if (type === "retort") await this.#seat.request("POST", "/retort", fields);
      else await this.#seat.play({ ...command, id: phrase.id });
      this.#show({ ...phrase, outcome: "acted", message: label, readings: [], examples: [] });
    });
  }

  /** Yes to the first reading on show. */
  async agree() {
    const [first] = this.readings;
    if (this.latest && first) await this.choose(this.latest, first);
    else this.#onChange();
  }

  /** @returns {Reading[]} Without those that would now answer another question, or take back something else. */
  get readings() {
    const [then, now] = [this.latest?.view, this.#seat.view];
    if (!then || !now || JSON.stringify(then.pending) !== JSON.stringify(now.pending)) return [];
    return this.latest?.readings.filter(({ group }) => group !== "history" || then.seq === now.seq) ?? [];
  }

  dismiss() {
    this.#show(null);
  }

  close() {
    this.cancel();
    this.#microphone.close();
  }

  /** @returns {Promise<Blob|null>} Null if the speaker thought better of it. */
  async #record() {
    if (this.obstacle) throw new Refusal("microphone", this.obstacle);
    const seconds = this.status?.most_seconds ?? 30;
    /** @type {Promise<boolean>} */
    const released = new Promise((resolve) => this.#hold(resolve));
    if (this.status?.state !== "ready") this.#seat.request("POST", "/listening/wake").catch(() => {}); // the clip will say why
    const finish = await this.#microphone
      .record(
        (level) => this.#change({ level }),
        (soFar) => this.#getAhead(soFar),
      )
      .catch((refusal) => {
        this.cancel();
        throw refusal;
      });
    const began = performance.now();
    const stuck = setTimeout(() => this.stop(), seconds * 1000);
    this.#change({ recording: true });
    const keep = await released;
    const lasted = performance.now() - began;
    clearTimeout(stuck);
    this.#change({ recording: false, level: 0 });
    const { sound, muted } = await finish();
    if (!keep) return null;
    if (lasted < TAP_MS) throw new Refusal("microphone", t("listening.tooShort"));
    if (lasted > seconds * 1000 - TAP_MS) throw new Refusal("too_large", t("listening.tooLong", { seconds }));
    if (muted) throw new Refusal("microphone", t("listening.microphone.muted"));
    return sound;
  }

  /** @param {Blob} soFar The bridge starts on it, in case nothing more is said. */
  async #getAhead(soFar) {
    const { selected, targets } = this.moment();
    const body = { audio: await base64Of(soFar), selected, targets };
    await this.#seat.request("POST", "/phrases/beginnings", body).catch(() => {}); // the whole clip will say why
  }

  /** @param {(keep: boolean) => void} onRelease */
  #hold(onRelease) {
    this.#release = (keep) => {
      this.#release = null;
      this.#seat.emit("talking", false);
      onRelease(keep);
    };
    this.#seat.emit("talking", true);
    this.#show(this.readings.length ? this.latest : null); // the speaker may be about to say yes
  }

  /**
   * @param {Json} phrase
   * @param {Moment} began
   */
  async #send(phrase, began) {
    const [id, now] = [newId(), this.moment()];
    // A speaker may pick a target in mid-sentence. But after a command, the aim may have moved on by itself.
    const { seq, ...aim } = now.seq === began.seq ? now : began;
    this.#change({ waiting: this.waiting + 1 });
    const offer = this.readings.length ? this.latest : null;
    const body = { id, seq, offered: Boolean(offer), ...phrase, ...aim };
    /** @type {any} */
    const reply = await this.#seat.deliver("/phrases", body).finally(() => this.waiting--);
    if (reply.outcome === "agreed") return offer === this.latest ? this.agree() : this.#onChange();
    this.#show({ ...reply, id });
    if (this.latest?.may_suggest) this.#suggest(this.latest, aim);
  }

  /**
   * @param {Heard} phrase
   * @param {Json} aim
   */
  async #suggest(phrase, aim) {
    const asked = this.#seat.request("POST", "/phrases/suggestions", { text: phrase.heard, ...aim });
    const { readings } = await asked.catch(() => ({ readings: [] }));
    const fresh = readings.filter(
      (/** @type {Reading} */ one) => !phrase.readings.some(({ label }) => label === one.label),
    );
    if (!fresh.length || this.latest !== phrase) return;
    // They go last, so that a yes still means what it did.
    const message = phrase.readings.length ? phrase.message : t("listening.suggested");
    this.#show({ ...phrase, outcome: "choose", message, readings: [...phrase.readings, ...fresh], examples: [] });
  }

  /**
   * @param {string} heard
   * @param {() => Promise<void>} work
   */
  async #attempt(heard, work) {
    try {
      await work();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#show({ id: newId(), heard, outcome: "refused", message: error.message, readings: [] });
    }
  }

  /** @param {Heard|null} latest */
  #show(latest) {
    this.#change({ latest });
  }

  /** @param {Partial<Mouthpiece>} changes */
  #change(changes) {
    Object.assign(this, changes);
    this.#onChange();
  }
}
