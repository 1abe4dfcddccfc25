import { t } from "../../text.mjs";
import { pruned } from "../manuscript.mjs";

/** @import {Link} from "../../link.mjs" */
/** @import {Json} from "../../types.mjs" */
/** @import {Note} from "../buttons.mjs" */
/** @import {Manuscript} from "../manuscript.mjs" */

/** @typedef {{title: string, schema: Json, personas: Record<string, string>, bots: boolean}} GameForms */
/** @typedef {{games: Record<string, GameForms>, model: boolean}} Forms */
/** @typedef {"story"|"spies"|Json} Page A scene is its own page, wherever it is moved to. */

/**
 * What the parts of one open editor share.
 *
 * Events: `edit` (its detail is whether only words changed), `page` when the page must be drawn again, `danger`.
 */
export class Desk extends EventTarget {
  /** @type {Page} */
  page = "story";
  /** The table whose spies will play it. */
  party = "";
  #open = new AbortController();

  /**
   * @param {Link} link
   * @param {Manuscript} manuscript
   * @param {Forms} forms
   * @param {Note} note
   */
  constructor(link, manuscript, forms, note) {
    super();
    this.link = link;
    this.manuscript = manuscript;
    this.forms = forms;
    this.note = note;
  }

  get mission() {
    return this.manuscript.mission ?? {};
  }

  /** @returns {Json[]} */
  get scenes() {
    return (this.mission.scenes ??= []);
  }

  get scene() {
    return typeof this.page === "string" ? null : this.page;
  }

  get game() {
    return this.forms.games[this.mission.game];
  }

  /** @returns {Json} */
  get sceneSchema() {
    return this.game.schema.properties?.scenes?.items ?? {};
  }

  /** Aborts when the forms are put away. */
  get signal() {
    return this.#open.signal;
  }

  /**
   * A person who is also one of the scene's enemies looks and sounds like that enemy, unless they say otherwise.
   * @param {Json} character
   */
  likeness(character) {
    const isNamesake = (/** @type {Json} */ { name }) => name?.toLowerCase() === character.name?.toLowerCase();
    const twin = this.scene?.people?.includes(character) && this.scene.enemies?.find(isNamesake);
    return { name: "", ...twin, ...pruned(character) };
  }

  close() {
    this.#open.abort();
  }

  changed(words = false) {
    this.manuscript.changed();
    this.emit("edit", words);
  }

  /** @param {Page} page */
  show(page) {
    this.page = typeof page === "string" || this.scenes.includes(page) ? page : "story";
    this.emit("page");
  }

  /**
   * @param {any[]} items
   * @param {number} place
   * @param {string} name
   */
  remove(items, place, name) {
    const gone = items.splice(place, 1);
    this.#undoable(t("editor.removed", { name }), () => items.splice(place, 0, ...gone));
  }

  /**
   * @param {Json} part
   * @param {Json} fields
   */
  apply(part, fields) {
    const before = Object.fromEntries(Object.keys(fields).map((name) => [name, part[name]]));
    Object.assign(part, fields);
    this.#undoable(t("editor.applied"), () => Object.assign(part, before));
    this.show(this.page);
  }

  /**
   * @param {string} type
   * @param {(detail: any) => void} listener
   */
  on(type, listener) {
    const { signal } = this;
    this.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail), { signal });
  }

  /**
   * @param {string} type
   * @param {unknown} [detail]
   */
  emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }

  /**
   * @param {string} message
   * @param {() => unknown} undo
   */
  #undoable(message, undo) {
    const { page } = this;
    this.changed();
    this.note.offer(message, t("editor.undo"), () => {
      undo();
      this.show(page);
      this.changed();
    });
  }
}
