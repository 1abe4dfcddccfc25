import { h } from "../dom.mjs";
import { Refusal } from "../link.mjs";
import { part, patch } from "../patch.mjs";
import { tag } from "../pieces.mjs";
import { t } from "../text.mjs";
import { button, labelFor, Note } from "./buttons.mjs";
import { takeBookmark } from "./editor/bookmark.mjs";
import { addressOf, base64Of, saveFile } from "./files.mjs";
import { drafted } from "./manuscript.mjs";
import { newMission, surprise } from "./new-mission.mjs";

/** @import {Child} from "../dom.mjs" */
/** @import {Link} from "../link.mjs" */
/** @import {Json} from "../types.mjs" */

/**
 * @typedef {{name: string, title: string, pitch: string, game: string, game_title: string, spies: string[],
 *   scenes: number, starter: boolean, mistake: string, notice: string, broken: boolean, unread: boolean}} Cover
 */
/**
 * Where a shelf stands: in the lobby, or at a table.
 * @typedef {object} Host
 * @property {Link} link
 * @property {Json} [listed] The missions, if it has them already.
 * @property {string} [table]
 * @property {string} [game] Only its missions are shown.
 * @property {(mission: Json, options?: {recruit?: boolean}) => Promise<unknown>} play
 * @property {(cover: Cover) => Child} [beside] More buttons for a starter.
 */

const NO_FILE = { pitch: "", game: "", game_title: "", spies: [], scenes: 0, mistake: "" };
const FIRST_SHOWN = 6;
const MORE_SHOWN = 30;
const READING_MS = 250;

/** The starters and the GM's own missions. */
export class Shelf {
  element = h("div", { class: "ep-stack ep-shelf" });
  #note = new Note(this.element);
  #starters = h("ul", { class: "ep-list ep-covers" });
  #own = h("ul", { class: "ep-list ep-own-missions" });
  #heading = h("h3", {}, t("shelf.yours"));
  #search = h("input", { type: "search", placeholder: t("shelf.find"), "aria-label": t("shelf.find") });
  #yours = h("div", { class: "ep-stack", hidden: true });
  /** @type {Cover[]} */
  #covers = [];
  #shown = FIRST_SHOWN;
  #asked = 0;
  #host;

  /**
   * @param {Host} host
   * @param {Child} [heading]
   */
  constructor(host, heading) {
    this.#host = host;
    const shelve = this.shelve.bind(this);
    /** @type {HTMLInputElement} */
    const file = h("input", { type: "file", accept: ".yaml,.yml,.json,.txt", multiple: true, hidden: true });
    file.onchange = () => this.#attempt(this.#import(file));
    this.#search.oninput = () => this.#draw();
    this.#yours.append(h("div", { class: "ep-row ep-shelf-bar" }, this.#heading, this.#search), this.#own);
    const bar = h(
      "div",
      { class: "ep-row ep-shelf-bar" },
      heading,
      button(t("shelf.new"), () => newMission(host, shelve)),
      button(t("shelf.surprise"), () => surprise(host, shelve)),
      button(t("shelf.import"), () => file.click()),
      file,
    );
    this.element.append(bar, this.#starters, this.#note.element, this.#yours);
  }

  /** @param {AbortSignal} signal Until which it follows the folder, whenever the GM comes back from a text editor. */
  async watch(signal) {
    this.element.ownerDocument.defaultView?.addEventListener("focus", () => this.#refresh(), { signal });
    const place = takeBookmark();
    await Promise.all([this.#refresh(this.#host.listed), place && this.#attempt(this.#edit(place.name, place))]);
  }

  /**
   * @param {Json} body
   * @param {{repairs?: string[], unseen?: boolean}} options Unless it is `unseen`, it opens in the editor.
   */
  async shelve(body, { repairs, unseen }) {
    const { name } = await this.#host.link.request("POST", "/api/missions", body);
    await Promise.all([this.#refresh(), unseen || this.#edit(name, { repairs })]);
  }

  /** @param {Json} [known] A listing that has just been fetched. */
  async #refresh(known) {
    const asked = ++this.#asked;
    const listed = known ?? (await this.#attempt(this.#host.link.request("GET", "/api/missions")));
    if (!listed || asked !== this.#asked) return;
    this.#covers = listed.missions;
    this.#heading.title = t("shelf.folder", listed);
    this.#draw();
    if (this.#covers.some(({ unread }) => unread)) {
      setTimeout(() => this.element.checkVisibility() && asked === this.#asked && this.#refresh(), READING_MS);
    }
  }

  #draw() {
    const { game } = this.#host;
    const drafts = drafted();
    const homeless = [...drafts].filter((name) => !this.#covers.some((cover) => cover.name === name));
    const covers = /** @type {Cover[]} */ ([
      ...homeless.map((name) => ({ ...NO_FILE, name, title: name })),
      ...this.#covers,
    ]);
    const here = covers.filter((cover) => !game || !cover.game || cover.game === game);
    const own = here.filter(({ starter }) => !starter);
    const words = this.#search.value.toLowerCase().split(/\s+/);
    const found = own.filter(({ title, pitch, name, game_title: played, mistake }) =>
      words.every((word) => `${title} ${pitch} ${name} ${played} ${mistake}`.toLowerCase().includes(word)),
    );
    const more = found.length - this.#shown;
    const showMore = () => {
      this.#shown += MORE_SHOWN;
      this.#draw();
    };
    /** @type {(cover: Cover) => ReturnType<typeof part>} */
    const card = (cover) => {
      const unsaved = drafts.has(cover.name);
      return part(cover.name, [cover, unsaved], () => this.#card(cover, unsaved));
    };
    this.#yours.hidden = !own.length;
    this.#search.hidden = own.length <= FIRST_SHOWN && !this.#search.value;
    patch(this.#starters, here.filter(({ starter }) => starter).map(card));
    patch(this.#own, [
      ...found.slice(0, this.#shown).map(card),
      more > 0 &&
        part("/more", more, () => h("li", { class: "ep-whole" }, button(t("shelf.more", { more }), showMore))),
      !found.length && part("/none", null, () => h("li", { class: "ep-whole ep-empty" }, t("shelf.noneFound"))),
    ]);
  }

  /**
   * @param {Cover} cover
   * @param {boolean} unsaved
   */
  #card(cover, unsaved) {
    const { name, pitch, spies, scenes, starter, mistake, notice, broken } = cover;
    const title = cover.title || t("editor.untitled");
    /** @type {(label: string, act: () => unknown, look?: string) => HTMLElement} */
    const act = (label, act, look) => button(labelFor(t(label), title), act, { class: look });
    const ready = !mistake && (starter || !unsaved);
    const edit = act(
      unsaved ? "shelf.resume" : "shelf.edit",
      () => this.#edit(name),
      ready ? (starter ? "ep-quiet ep-corner" : "") : "ep-primary",
    );
    const tools = !starter &&
      !unsaved && [
        act("shelf.duplicate", () => this.#duplicate(name), "ep-quiet"),
        act("shelf.export", async () => saveFile(title, "yaml", (await this.#read(name)).text), "ep-quiet"),
        act("lobby.delete", () => this.#delete(name, title), "ep-quiet"),
      ];
    const size = [
      spies.length > 0 && t(spies.length === 1 ? "shelf.spy" : "shelf.spies", { count: spies.length }),
      scenes > 0 && t(scenes === 1 ? "shelf.scene" : "shelf.scenes", { count: scenes }),
    ];
    return h(
      "li",
      { class: "ep-paper ep-box ep-cover" },
      h("p", { class: "ep-label" }, cover.game_title),
      h(starter ? "h3" : "h4", {}, title),
      mistake
        ? h("p", {}, tag(t(broken ? "shelf.broken" : "shelf.unfinished"), broken ? "bad" : "warn"), " ", mistake)
        : h("p", { class: "ep-prose" }, pitch),
      !mistake && !!notice && h("p", {}, tag(t("shelf.notice"), "warn"), " ", notice),
      h("p", { class: "ep-muted" }, broken ? name !== title && name : size.filter(Boolean).join(" · ")),
      h(
        "div",
        { class: "ep-row" },
        ready && act("mission.play", () => this.#play(name), "ep-primary"),
        starter && this.#host.beside?.(cover),
        edit,
        tools,
      ),
    );
  }

  /** @param {string} name */
  async #read(name) {
    const shelved = await this.#host.link.request("GET", addressOf(name));
    if (shelved.text === null) throw new Refusal("malformed", shelved.mistakes[0].message);
    return shelved;
  }

  /** @param {string} name */
  async #play(name) {
    const { mission, mistakes } = await this.#read(name);
    await (mistakes.length ? this.#edit(name) : this.#host.play(mission));
  }

  /**
   * @param {string} name
   * @param {{page?: string|number, repairs?: string[]}} [options]
   */
  async #edit(name, options) {
    const { openEditor } = await import("./editor/editor.mjs");
    (await openEditor(this.#host, name, options)).addEventListener("shelved", () => this.#refresh());
  }

  /** @param {string} name */
  async #duplicate(name) {
    const { text, mission } = await this.#read(name);
    const title = t("shelf.copy", { title: [...(mission?.title ?? "")].slice(0, 73).join("") });
    await this.shelve({ text, ...(mission && { mission: { ...mission, title } }) }, { unseen: true });
  }

  /**
   * @param {string} name
   * @param {string} title
   */
  async #delete(name, title) {
    const { link } = this.#host;
    const { ticket } = await link.request("DELETE", addressOf(name));
    this.#note.offer(t("shelf.deleted", { title }), t("editor.undo"), async () => {
      await link.request("POST", `/api/deleted-missions/${ticket}/restore`);
      await this.#refresh();
    });
    await this.#refresh();
    this.#note.element.querySelector("button")?.focus();
  }

  /** @param {HTMLInputElement} input */
  async #import(input) {
    const [files, faults] = [Array.from(input.files ?? []), /** @type {string[]} */ ([])];
    input.value = ""; // so that choosing the mended file counts as a change
    this.#note.clear();
    for (const file of files) {
      await this.shelve({ file: await base64Of(file) }, { unseen: files.length > 1 }).catch((error) => {
        if (!(error instanceof Refusal)) throw error;
        faults.push(`${file.name}: ${error.message}`);
      });
    }
    if (faults.length) this.#note.refuse(faults.join("\n"));
  }

  /** @param {Promise<any>} work */
  #attempt(work) {
    return work.catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      this.#note.refuse(error.message);
    });
  }
}
