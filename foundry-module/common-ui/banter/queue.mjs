/** @import {Line} from "../types.mjs" */

/**
 * @typedef {object} Turn
 * @property {Line} line
 * @property {boolean} keep Someone asked for it, so it never goes stale.
 * @property {(stop: AbortSignal) => Promise<unknown>} speak
 */

const GIVES_WAY_MS = 5000; // a line this old is cut off by a newer command's
const STALE_MS = 10000; // and one that has waited this long is never started
const KEPT_IDS = 500;

/** One voice at a time, and nothing that play has left behind. */
export class SpeechQueue {
  /** @type {(Turn & {since: number})[]} */
  #waiting = [];
  /** @type {(Turn & {since: number, stop: AbortController})|null} */
  #current = null;
  /** @type {string[]} Lines that must not be spoken, or not again. Some have not arrived yet. */
  #spent = [];
  #paused = false;

  /** @param {Turn} turn */
  add(turn) {
    if (this.#spent.includes(turn.line.id)) return;
    this.#spend([turn.line.id]);
    const overtaken = (/** @type {Turn} */ other) => !other.keep && other.line.seq < turn.line.seq;
    this.#waiting = [...this.#waiting.filter((other) => !overtaken(other)), { ...turn, since: performance.now() }];
    const current = this.#current;
    if (current && overtaken(current)) {
      setTimeout(() => current.stop.abort(), current.since + GIVES_WAY_MS - performance.now());
    }
    this.#next();
  }

  /** @param {string[]} ids */
  hush(ids) {
    this.#spend(ids);
    this.drop((line) => ids.includes(line.id));
  }

  /** @param {(line: Line) => boolean} [unwanted] By default, all. */
  drop(unwanted = () => true) {
    this.#waiting = this.#waiting.filter(({ line }) => !unwanted(line));
    if (this.#current && unwanted(this.#current.line)) this.#current.stop.abort();
  }

  /** @param {boolean} paused While someone is talking to the table. */
  pause(paused) {
    this.#paused = paused;
    if (paused) this.#current?.stop.abort();
    else this.#next();
  }

  /** @param {string[]} ids */
  #spend(ids) {
    this.#spent = [...this.#spent, ...ids].slice(-KEPT_IDS);
  }

  async #next() {
    if (this.#current || this.#paused) return;
    this.#waiting = this.#waiting.filter(({ keep, since }) => keep || performance.now() - since < STALE_MS);
    const turn = this.#waiting.shift();
    if (!turn) return;
    this.#current = { ...turn, stop: new AbortController() };
    try {
      await turn.speak(this.#current.stop.signal);
    } finally {
      this.#current = null;
      this.#next();
    }
  }
}
