import { openDialog } from "../dialog.mjs";
import { h } from "../dom.mjs";
import { actionButton } from "../forms.mjs";
import { choosePicture } from "../gallery.mjs";
import { gameOf } from "../game.mjs";
import { part, patch } from "../patch.mjs";
import { tag } from "../pieces.mjs";
import { JOINS } from "../roster.mjs";
import { t } from "../text.mjs";
import { sheetForm, SheetsElement } from "./sheets.mjs";

/** @import {Side} from "../game.mjs" */
/** @import {Character, Json, View} from "../types.mjs" */

/** Everyone at the table, hidden or not: the usual changes at a click, and every value on a sheet. */
export class Cast extends SheetsElement {
  /** @type {string|null} Whose sheet is open. */
  #open = null;

  /** @type {SheetsElement["draw"]} */
  draw(view) {
    patch(this, [...this.#side(view, "spies"), ...this.#side(view, "enemies")]);
  }

  /**
   * @param {View} view
   * @param {Side} side
   */
  #side(view, side) {
    const join = view.actions.find((action) => action.command.type === JOINS[side]);
    const heading = () =>
      h("header", { class: "ep-row" }, h("h3", {}, t(`roster.${side}`)), join && actionButton(this.seat, join));
    return [
      part(side, join, heading),
      ...Object.entries(view[side]).flatMap(([id, character]) => {
        const { name, hp, defeated, hidden, away } = character;
        const open = id === this.#open;
        return [
          part(`row:${id}`, [name, hp, defeated, hidden, away, open], () => this.#row(id, character)),
          open && part(`sheet:${id}`, character, () => this.#sheet(id, character, side)),
        ];
      }),
    ];
  }

  /**
   * @param {string} id
   * @param {Character} character
   */
  #row(id, { name, hp, defeated, hidden, away }) {
    let asked = hp; // a second click may come before the first one's result
    /** @type {(key: string, text: string, change: Json|number) => HTMLElement} */
    const quick = (key, text, change) => {
      const onclick = async () => {
        const set = typeof change === "number" ? { hp: (asked += change) } : change;
        if (!(await this.seat.send({ type: "override", target: id, set }))) asked = hp;
      };
      return h(
        "button",
        { type: "button", "aria-label": t(`gm.quick.${key}`, { name }), "data-key": key, onclick },
        text,
      );
    };
    const toggle = () => {
      this.#open = this.#open === id ? null : id;
      this.redraw();
    };
    return h(
      "div",
      { class: "ep-cast-row" },
      h(
        "button",
        { type: "button", class: "ep-disclose", "aria-expanded": id === this.#open, "data-key": id, onclick: toggle },
        name,
      ),
      hidden && [tag(t("gm.hidden"), "bad"), quick("reveal", t("gm.reveal"), { hidden: false })],
      away && quick("back", t("gm.back"), { away: false }),
      defeated
        ? quick("revive", t("gm.revive"), { defeated: false })
        : [quick("less", "−", -1), h("span", {}, t("gm.hp", { hp })), quick("more", "+", 1)],
    );
  }

  /**
   * @param {string} target
   * @param {Character} character
   * @param {Side} side
   */
  #sheet(target, character, side) {
    const onclick = () => this.seat.send({ type: "remove", target });
    const remove = h("button", { type: "button", class: "ep-danger", onclick }, t("gm.remove"));
    const { rebuild } = gameOf(this.seat.view);
    const reopen = () => openDialog(character.name, (done) => rebuild?.(this.seat, target, done));
    const builder = side === "spies" && rebuild && h("button", { type: "button", onclick: reopen }, t("gm.rebuild"));
    const picture = h(
      "button",
      { type: "button", onclick: () => choosePicture(this.seat, target) },
      t("pictures.change"),
    );
    const sheet = side === "spies" ? this.sheets.spy : this.sheets.enemy;
    const form = sheetForm(this.seat, { type: "override", target }, sheet, character, remove);
    return h(
      "div",
      { class: "ep-box ep-stack", role: "group", "aria-label": t("gm.sheet", character) },
      h("div", { class: "ep-row" }, picture, builder),
      form,
    );
  }
}

customElements.define("earpiece-gm-cast", Cast);
