import { newId } from "../dom.mjs";
import { Refusal } from "../link.mjs";
import { addressOf } from "./files.mjs";

/** @import {Link} from "../link.mjs" */
/** @import {Json} from "../types.mjs" */

/** @typedef {{message: string, line: number, place: (string|number)[]}} Flaw */
/**
 * @typedef {{name: string, version: string, text: string, mission: Json|null, mistakes: Flaw[], notices: Flaw[]}} Shelved
 */

const DRAFTS = "earpiece.draft:";
const LAST_DRAFT = "earpiece.lastDraft";
const SAVE_MS = 400;
const RETRY_MS = 1000;

/** @type {Set<Manuscript>} Those that are still trying to save, with or without an editor. */
const unsaved = new Set();

/**
 * A mission being written. Each change is in the browser's storage at once, and stays there until the bridge has it.
 *
 * Events: `status`, and `replaced` when the mission is no longer the object that the forms were drawn from.
 */
export class Manuscript extends EventTarget {
  name = "";
  /** Of the file that the changes were made to. Empty for a starter, whose first change makes a copy. */
  version = "";
  /** What is typed in the YAML view. Under the forms, it is the file whose comments are to be kept. */
  text = "";
  /** @type {Json|null} */
  mission = null;
  /** Whether the text is what is being changed, and not the mission. */
  typed = false;
  /** The file as it was last saved. */
  written = "";
  /** @type {Json|null} And the mission that the bridge read in it. */
  read = null;
  /** @type {Flaw[]} */
  mistakes = [];
  /** @type {Flaw[]} What may not have been meant. It plays all the same. */
  notices = [];
  /** @type {"saved"|"saving"|"waiting"|"refused"|"clash"} */
  status = "saved";
  trouble = "";
  /** In a clash, whether the other change was to delete it. */
  gone = false;
  /** @type {Json|null} Sent and not answered. It may be on disk, so it goes again before anything newer. */
  #sent = null;
  /** @type {Promise<void>|null} */
  #saving = null;
  #timer = 0;
  #key = "";
  #link;

  /**
   * @param {Link} link
   * @param {Shelved} shelved
   */
  constructor(link, shelved) {
    super();
    this.#link = link;
    this.#take(shelved);
  }

  /**
   * With any changes that never reached the bridge.
   * @param {Link} link
   * @param {string} name
   */
  static async open(link, name) {
    const waiting = [...unsaved].find((manuscript) => manuscript.name === name);
    if (waiting) return waiting;
    const keys = draftsOf(name);
    const key = keys.find((key) => key === sessionStorage.getItem(LAST_DRAFT)) ?? keys[0];
    const shelved = await link.request("GET", addressOf(name)).catch((error) => {
      if (!key || error.code !== "not_found") throw error;
      return { name, mistakes: [], notices: [] }; // the file has gone, and the draft is all that is left
    });
    const manuscript = new Manuscript(link, shelved);
    if (key) {
      const { sent, ...draft } = JSON.parse(localStorage.getItem(key) ?? "{}");
      manuscript.#sent = sent;
      manuscript.#key = key;
      manuscript.#rekey();
      Object.assign(manuscript, draft).changed();
    }
    return manuscript;
  }

  /** Call after each change to the mission, or to the text. */
  changed() {
    if (this.status !== "clash" && this.status !== "waiting") this.#tell("saving");
    this.#timer ||= window.setTimeout(() => this.save(), SAVE_MS);
    this.#keep();
  }

  /** @returns {Promise<boolean>} Whether the bridge now has it all. */
  async save(overrule = false) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    while (this.#saving) await this.#saving;
    if (this.status !== "saved" && (overrule || this.status !== "clash")) {
      await (this.#saving = this.#send(overrule).finally(() => (this.#saving = null)));
    }
    return this.status === "saved";
  }

  /** The file, or if it cannot be saved, all that was typed. JSON is YAML too. */
  async exported() {
    if (await this.save()) return this.written;
    return this.typed ? this.text : JSON.stringify(pruned(this.mission), null, 2);
  }

  /** @param {boolean} typed Only once it is saved, since each view starts from the file. */
  turnTo(typed) {
    Object.assign(this, { typed, text: this.written });
  }

  /** Follow a change made elsewhere, if there is nothing here to lose. */
  async refresh() {
    const { version } = this;
    if (this.status !== "saved" || !version) return;
    const shelved = await this.#link.request("GET", addressOf(this.name)).catch(() => null);
    const idle = this.status === "saved" && this.version === version;
    if (idle && shelved?.text != null && shelved.version !== version) this.#replace(shelved);
  }

  /** @param {"both"|"mine"|"theirs"} kept After a clash. */
  async settle(kept) {
    if (kept === "theirs") return this.#replace(await this.#link.request("GET", addressOf(this.name)));
    if (kept === "both" || this.gone) this.version = "";
    await this.save(true);
  }

  /** @param {boolean} overrule */
  async #send(overrule) {
    try {
      do {
        const body = (this.#sent ??= this.#body());
        const { name, version } = this;
        this.#keep();
        /** @type {Shelved} */
        const shelved = await (version
          ? this.#link.request("PUT", addressOf(name), { ...body, version, overrule })
          : this.#link.request("POST", "/api/missions", body));
        [this.#sent, overrule] = [null, false];
        Object.assign(this, { name: shelved.name, version: shelved.version });
        [this.mistakes, this.notices] = [shelved.mistakes, shelved.notices];
        [this.written, this.read] = [shelved.text, structuredClone(shelved.mission)];
        if (shelved.name !== name) this.#rekey();
        if (this.typed) this.mission = shelved.mission;
        const whole = JSON.stringify(body) === JSON.stringify(this.#body());
        if (whole) this.#forget();
        else this.#keep();
        this.#tell(whole ? "saved" : "saving");
      } while (this.status !== "saved" && !this.#timer);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const passing = ["unreachable", "not_saved"].includes(error.code);
      if (passing) this.#timer ||= window.setTimeout(() => this.save(), RETRY_MS);
      else this.#sent = null;
      const clash = ["changed_elsewhere", "not_found"].includes(error.code);
      this.gone = error.code === "not_found";
      this.#tell(passing ? "waiting" : clash ? "clash" : "refused", error.message);
    }
  }

  #body() {
    return this.typed ? { text: this.text } : { text: this.text, mission: pruned(this.mission) };
  }

  /** @param {Shelved} shelved */
  #take({ name, version, text, mission, mistakes, notices }) {
    Object.assign(this, {
      name,
      version,
      text,
      written: text,
      mission,
      mistakes,
      notices,
      typed: this.typed || !mission,
    });
    this.read = structuredClone(mission);
  }

  /** @param {Shelved} shelved */
  #replace(shelved) {
    this.#take(shelved);
    this.#forget();
    this.#tell("saved");
    this.dispatchEvent(new Event("replaced"));
  }

  /** Each editor has a key of its own, so two tabs never share a draft. */
  #rekey() {
    localStorage.removeItem(this.#key);
    this.#key = `${DRAFTS}${this.name}/${newId()}`;
  }

  #keep() {
    const { version, text, mission, typed } = this;
    if (!this.#key) this.#rekey();
    unsaved.add(this);
    sessionStorage.setItem(LAST_DRAFT, this.#key);
    try {
      localStorage.setItem(this.#key, JSON.stringify({ version, text, mission, typed, sent: this.#sent }));
    } catch (error) {
      console.warn(error); // a full store must not keep it from the bridge as well
    }
  }

  #forget() {
    unsaved.delete(this);
    localStorage.removeItem(this.#key);
  }

  /** @param {Manuscript["status"]} status */
  #tell(status, trouble = "") {
    Object.assign(this, { status, trouble }).dispatchEvent(new Event("status"));
  }
}

/** @returns {Set<string>} The missions with changes that only this browser has. */
export function drafted() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(DRAFTS));
  return new Set(keys.map((key) => key.slice(DRAFTS.length, key.lastIndexOf("/"))));
}

/** @param {string} name */
function draftsOf(name) {
  return Object.keys(localStorage).filter((key) => key.startsWith(`${DRAFTS}${name}/`));
}

/**
 * A copy without the rows and fields that were left blank. A blank scene stays: it is a card on the desk.
 * @param {any} value
 * @returns {any}
 */
export function pruned(value, name = "") {
  if (Array.isArray(value)) return value.map((item) => pruned(item)).filter((item) => name === "scenes" || has(item));
  if (!value || typeof value !== "object") return value;
  const fields = Object.entries(value).map(([name, field]) => [name, pruned(field, name)]);
  return Object.fromEntries(fields.filter(([, field]) => has(field)));
}

/** @param {any} value */
function has(value) {
  if (typeof value === "string") return value.trim() !== "";
  return value && typeof value === "object" ? Object.keys(value).length > 0 : value !== undefined;
}
