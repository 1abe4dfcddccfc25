import { newId } from "./dom.mjs";
import { Refusal } from "./link.mjs";

/** @import {Link} from "./link.mjs" */
/** @import {Command, Entry, Json, Line, Result, View} from "./types.mjs" */

/**
 * Who has come by invitation. Only the GM is told.
 * @typedef {object} Roll
 * @property {{player: string, connected: boolean}[]} seats
 * @property {{id: string, name: string, replaces: boolean}[]} knocks
 * @property {number} screens
 */

const KEPT = 200;
const RESEND_MS = [250, 750, 2000];

/**
 * @param {Entry[]} entries Those that the new one strikes or restores are marked so.
 * @param {Entry} entry
 */
export function logged(entries, entry) {
  for (const earlier of entries) {
    if (entry.strikes.includes(earlier.seq)) earlier.struck = true;
    if (entry.restores.includes(earlier.seq)) earlier.struck = false;
  }
  return [...entries, entry];
}

/**
 * One viewer's place at a table: what they see, what they point at, and their way to act.
 *
 * Events: every stream message under its `type` (`hello`, `entry`, `line`, `down`…), and `view`, `aim`, `refusal`,
 * `mute` and `turn` (its words when this player is called on).
 */
export class Seat extends EventTarget {
  /** @type {View|null} */
  view = null;
  /** @type {Entry[]} Recent ones, oldest first. */
  entries = [];
  /** @type {Line[]} */
  lines = [];
  /** @type {Json} The latest first message, for features that start from it. */
  hello = {};
  /** @type {{code: string, message: string}|null} Why the bridge is out of reach. */
  down = null;
  /** @type {string|null} The character who is acting. */
  selected = null;
  /** @type {string[]} */
  targets = [];
  /** @type {Record<string, string>|undefined} Players' names by id, where the host knows them. */
  players;
  /** @type {((title: string, body: HTMLElement) => Promise<void>)|undefined} Hosts with a journal set it. */
  keepDebrief;
  /** @type {number|undefined} Hosts with a volume control of their own set it, and emit `volume`. */
  volume;
  /** @type {boolean|undefined} Whether this page is silent, where the host knows who else is in the room. */
  muted;
  /** @type {Roll|undefined} */
  roll;

  /**
   * @param {Link} link
   * @param {string} table
   */
  constructor(link, table) {
    super();
    this.link = link;
    this.table = table;
    this.leave = link.listen(table, (message) => this.#hear(message));
  }

  get isGM() {
    return this.view?.player === null;
  }

  /** The shared screen, which can only look. */
  get isScreen() {
    return this.view?.player === "";
  }

  /** @param {boolean|undefined} muted Undefined leaves it to this browser's own setting. */
  mute(muted) {
    this.emit("mute", (this.muted = muted));
  }

  /**
   * A request to one of this table's routes.
   * @param {string} method
   * @param {string} path Such as `/lines`.
   * @param {Json} [body]
   */
  request(method, path, body) {
    return this.link.request(method, `/api/tables/${encodeURIComponent(this.table)}${path}`, body);
  }

  /**
   * @param {Command} command
   * @returns {Promise<Result>}
   */
  play(command) {
    return this.deliver("/commands", command);
  }

  /**
   * Post to a route that plays. With no answer it is sent again under the same id, so it is neither lost nor doubled.
   * @param {string} path
   * @param {Json} fields
   */
  async deliver(path, fields) {
    const body = { id: newId(), ...fields };
    for (let tries = 0; ; tries++) {
      try {
        const result = await this.request("POST", path, body);
        this.#see(result.view);
        return result;
      } catch (error) {
        if (!(error instanceof Refusal) || error.code !== "unreachable" || tries === RESEND_MS.length) throw error;
        await new Promise((resolve) => setTimeout(resolve, RESEND_MS[tries]));
      }
    }
  }

  /**
   * For click handlers: a refusal is announced to the host, which shows it, and the result is null.
   * @template T
   * @param {Promise<T>} work
   * @returns {Promise<T|null>}
   */
  async attempt(work) {
    try {
      return await work;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.emit("refusal", error);
      return null;
    }
  }

  /** @param {Command} command */
  send(command) {
    return this.attempt(this.play(command));
  }

  /** @param {{selected?: string|null, targets?: string[]}} aim */
  aim(aim) {
    Object.assign(this, aim);
    this.emit("aim");
  }

  /**
   * @param {string} type
   * @param {(detail: any) => void} listener
   * @param {AbortSignal} [signal]
   */
  on(type, listener, signal) {
    this.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail), { signal });
  }

  /**
   * @param {string} type
   * @param {unknown} [detail]
   */
  emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }

  /** @param {Json} message */
  #hear(message) {
    if (message.type === "view") return this.#see(message.view, true);
    if (message.type === "hello") {
      Object.assign(this, { hello: message, entries: message.entries, lines: message.lines ?? [], down: null });
    } else if (message.type === "entry") {
      this.entries = logged(this.entries.slice(1 - KEPT), message.entry);
    } else if (message.type === "line") {
      this.lines = [...this.lines.slice(1 - KEPT), message.line];
    } else if (message.type === "retired") {
      this.lines = this.lines.map((line) => ({ ...line, retired: message.lines[line.id] ?? line.retired }));
    } else if (message.type === "down") {
      this.down = { code: message.code, message: message.message };
    }
    if (message.view) this.#see(message.view, message.type === "hello");
    if (message.roll) this.emit("roll", (this.roll = message.roll));
    if (message.type !== "roll") this.emit(message.type, message);
  }

  /**
   * A view comes twice, by reply and by stream, in either order.
   * @param {View} view
   * @param {boolean} [always]
   */
  #see(view, always = false) {
    if (!always && this.view && view.seq <= this.view.seq) return;
    this.view = view;
    this.emit("view", view);
  }
}
