import { openDialog } from "../../dialog.mjs";
import { h } from "../../dom.mjs";
import { loadGame } from "../../game.mjs";
import { Refusal } from "../../link.mjs";
import { part, patch } from "../../patch.mjs";
import { t } from "../../text.mjs";
import { button, Note } from "../buttons.mjs";
import { saveFile } from "../files.mjs";
import { Manuscript } from "../manuscript.mjs";
import { bookmark } from "./bookmark.mjs";
import { tick } from "./controls.mjs";
import { Desk } from "./desk.mjs";
import { unfolded } from "./form.mjs";
import { pages } from "./pages.mjs";
import { selectLine, source } from "./source.mjs";

/** @import {Json} from "../../types.mjs" */
/** @import {Flaw} from "../manuscript.mjs" */
/** @import {Host} from "../shelf.mjs" */
/** @import {Forms} from "./desk.mjs" */

const MISTAKES_SHOWN = 3;

/**
 * @param {Host} host
 * @param {string} name
 * @param {{page?: string|number, repairs?: string[]}} [options] The page to open at, and what a draft needed.
 * @returns {Promise<HTMLDialogElement>} It fires `shelved` once it is closed and has tried to save.
 */
export async function openEditor(host, name, { page = "story", repairs = [] } = {}) {
  const ask = (/** @type {string} */ path) => host.link.request("GET", path);
  const opening = [Manuscript.open(host.link, name), ask("/api/mission-forms"), ask("/api/tables")];
  const [manuscript, forms, { tables }] = await Promise.all(opening);
  if (manuscript.text === null) throw new Refusal("malformed", manuscript.mistakes[0].message);
  await Promise.all(Object.keys(forms.games).map(loadGame));
  return new Editor(host, manuscript, forms, tables).open(page, repairs);
}

class Editor {
  #dialog = openDialog(t("editor.title"), () => null);
  #note = new Note(this.#dialog);
  #bar = h("div", { class: "ep-row ep-editor-bar" });
  #status = h("p", { role: "status", class: "ep-saved" });
  #banner = h("div", { class: "ep-banner" });
  #body = h("div", { class: "ep-editor-body" });
  #mistakes = h("div", { class: "ep-row ep-mistakes" });
  /** @type {Desk|null} Null in the YAML view. */
  #desk = null;
  /** @type {boolean|undefined} */
  #recruit;

  /**
   * @param {Host} host
   * @param {Manuscript} manuscript
   * @param {Forms} forms
   * @param {Json[]} tables
   */
  constructor(host, manuscript, forms, tables) {
    this.host = host;
    this.manuscript = manuscript;
    this.forms = forms;
    this.tables = tables;
  }

  /**
   * @param {string|number} page
   * @param {string[]} repairs
   */
  open(page, repairs) {
    const [dialog, { manuscript }, open] = [this.#dialog, this, new AbortController()];
    const { signal } = open;
    dialog.classList.add("ep-editor");
    const top = h("div", {}, this.#banner, repairsOf(repairs));
    dialog.append(
      this.#bar,
      top,
      this.#body,
      h("div", { class: "ep-editor-foot" }, this.#mistakes, this.#note.element),
    );
    manuscript.addEventListener("status", () => this.#report(), { signal });
    manuscript.addEventListener("replaced", () => this.#draw(this.#place()), { signal });
    dialog.ownerDocument.defaultView?.addEventListener("focus", () => manuscript.refresh(), { signal });
    dialog.addEventListener("keydown", (event) => {
      if (!(event.ctrlKey || event.metaKey) || event.key !== "s") return;
      event.preventDefault();
      manuscript.save();
    });
    dialog.addEventListener("close", async () => {
      open.abort();
      this.#desk?.close();
      bookmark(null);
      await manuscript.save();
      dialog.dispatchEvent(new Event("shelved"));
    });
    this.#draw(page);
    if (manuscript.typed && manuscript.mistakes.length) this.#goTo(manuscript.mistakes[0]);
    return dialog;
  }

  /** @param {string|number} page */
  #draw(page) {
    const { host, manuscript } = this;
    this.#desk?.close();
    this.#note.clear();
    const desk = (this.#desk = manuscript.typed ? null : new Desk(host.link, manuscript, this.forms, this.#note));
    if (desk) {
      const { game } = desk.mission;
      const here = host.game === game;
      const recruit =
        here && tick(t("editor.recruit"), !!this.#recruit, undefined, (on) => (this.#recruit = on || undefined));
      const tables = /** @type {any[]} */ (this.tables.filter((table) => table.game === game));
      desk.party = tables.some(({ id }) => id === host.table) ? String(host.table) : "";
      this.#body.replaceChildren(pages(desk, tables, recruit));
      desk.on("page", () => this.#report());
      desk.show(typeof page === "number" ? (desk.scenes[page] ?? "story") : page === "spies" ? page : "story");
    } else this.#body.replaceChildren(source(manuscript));
    this.#report();
  }

  #place() {
    const desk = this.#desk;
    return desk?.scene ? desk.scenes.indexOf(desk.scene) : String(desk?.page);
  }

  #report() {
    const { name, version, status, trouble, typed, mistakes, notices, mission } = this.manuscript;
    bookmark({ name, page: this.#place() });
    /** @type {HTMLElement} */ (this.#dialog.querySelector("h2")).textContent =
      mission?.title?.trim() || t("editor.title");
    const said = t(`editor.status.${status === "saved" && !version ? "starter" : status}`);
    if (this.#status.textContent !== said) this.#status.textContent = said;
    const view = (/** @type {boolean} */ yaml) =>
      button(t(yaml ? "editor.yaml" : "editor.forms"), () => this.#turnTo(yaml), { "aria-pressed": yaml === typed });
    patch(this.#bar, [
      part("status", null, () => this.#status),
      part("views", typed, () => h("div", { class: "ep-split" }, view(false), view(true))),
      part("export", null, () => button(t("shelf.export"), () => this.#export())),
      part("play", null, () => button(t("editor.play"), () => this.#play(), { class: "ep-primary" })),
    ]);
    patch(this.#banner, [trouble !== "" && part("trouble", [status, trouble], () => this.#trouble())]);
    const shown = mistakes.slice(0, MISTAKES_SHOWN);
    const words = (/** @type {Flaw} */ flaw) => (typed && flaw.line ? onLine(flaw) : flaw.message);
    const notice = !shown.length && notices[0];
    const more = mistakes.length - shown.length;
    patch(this.#mistakes, [
      part("verdict", !shown.length, () =>
        h("b", { "data-tone": shown.length ? "warn" : "good" }, t(shown.length ? "editor.toFinish" : "editor.ready")),
      ),
      ...shown.map((flaw, place) =>
        part(`${place}`, [flaw, typed], () => button(words(flaw), () => this.#goTo(flaw), { class: "ep-quiet" })),
      ),
      notice &&
        part("notice", notice, () => button(onLine(notice), () => this.#showLine(notice), { class: "ep-quiet" })),
      more > 0 && part("more", more, () => h("small", {}, t("editor.andMore", { more }))),
    ]);
  }

  #trouble() {
    const { manuscript } = this;
    /** @type {("both"|"mine"|"theirs")[]} */
    const ways = manuscript.status !== "clash" ? [] : manuscript.gone ? ["mine"] : ["both", "mine", "theirs"];
    return h(
      "div",
      { class: "ep-row", role: "alert" },
      h("p", {}, manuscript.trouble, " ", t("editor.kept")),
      ways.map((kept) => button(t(`editor.keep.${kept}`), () => manuscript.settle(kept))),
    );
  }

  /** @param {Flaw} flaw */
  #goTo({ line, place }) {
    const [desk, [list, item]] = [this.#desk, place];
    if (!desk) return selectLine(/** @type {HTMLTextAreaElement} */ (this.#body.firstChild), line);
    let inner = desk.mission;
    for (const step of place) if ((inner = inner?.[step]) instanceof Object) unfolded.add(inner);
    desk.show(list === "spies" ? list : (list === "scenes" && desk.scenes[Number(item)]) || "story");
    /** @type {HTMLElement|null} */ (
      this.#body.querySelector(":is(input, select, textarea):is(:invalid, [aria-invalid=true])")
    )?.focus();
  }

  /** @param {Flaw} flaw */
  async #showLine(flaw) {
    await this.#turnTo(true);
    this.#goTo(flaw);
  }

  /** Views and tables start from what the bridge has. */
  async #saved() {
    if (!(await this.manuscript.save())) throw new Refusal("unsaved", t("editor.saveFirst"));
    return this.manuscript;
  }

  /** @param {boolean} typed */
  async #turnTo(typed) {
    const manuscript = await this.#saved();
    if (typed === manuscript.typed) return;
    if (!manuscript.mission) return this.#mendFirst("editor.mendFirst");
    manuscript.turnTo(typed);
    this.#draw("story");
  }

  async #export() {
    const text = await this.manuscript.exported();
    saveFile(this.manuscript.mission?.title ?? "", "yaml", text);
  }

  async #play() {
    const { read, mistakes } = await this.#saved();
    if (!read || mistakes.length) return this.#mendFirst("editor.finishFirst");
    await this.host.play(read, { recruit: this.#recruit });
    this.#dialog.close();
  }

  /** @param {string} why */
  #mendFirst(why) {
    this.#goTo(this.manuscript.mistakes[0]);
    this.#note.refuse(t(why));
    this.manuscript.addEventListener("status", () => this.#note.clear(), { once: true });
  }
}

/** @param {Flaw} flaw */
function onLine({ line, message }) {
  return t("editor.onLine", { line, message });
}

/** @param {string[]} repairs */
function repairsOf(repairs) {
  const items = repairs.map((repair) => h("li", {}, repair));
  const summary = h("summary", {}, t("editor.repairs", { count: repairs.length }));
  return repairs.length > 0 && h("details", {}, summary, h("ul", {}, items));
}
