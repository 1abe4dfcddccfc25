import { bestAim, turnsOf } from "../aim.mjs";
import { h } from "../dom.mjs";
import { actionButton, openAction, titleOf } from "../forms.mjs";
import { part, patch } from "../patch.mjs";
import { JOINS } from "../roster.mjs";
import { t } from "../text.mjs";
import { sheetForm, SheetsElement } from "./sheets.mjs";

/** @import {Child} from "../dom.mjs" */
/** @import {Action} from "../types.mjs" */

/** The table as a whole: rewards, real dice, whose turn it is, and the game's own figures. */
export class Upkeep extends SheetsElement {
  redrawOn = ["view", "aim"];

  /** @type {SheetsElement["draw"]} */
  draw(view, game) {
    const { seat, sheets } = this;
    const joins = Object.values(JOINS);
    const chores = view.actions
      .filter(({ group, command }) => group === "setup" && !joins.includes(command.type))
      .sort((a, b) => Number("actor" in a) - Number("actor" in b));
    const next = [...view.actions.filter(({ group }) => group === "answer"), ...turnsOf(view, bestAim(seat).selected)];
    const rolls = next.filter((action) => action.odds);
    const values = Object.fromEntries(sheets.table.map(({ name }) => [name, view[name]]));
    // A value that is not set, such as whose turn it is outside a fight, must not look set.
    const inputs = sheets.table.filter(({ name, min }) => !(min && values[name] < min));
    patch(this, [
      part("chores", chores, () =>
        section(t("gm.upkeep"), row(chores.map((action) => actionButton(seat, action, { named: true })))),
      ),
      part("rolls", rolls, () =>
        section(t("bar.realDice"), [
          h("p", { class: "ep-muted" }, rolls.length ? t("gm.realDiceHelp") : t("gm.noRolls")),
          row(rolls.map((action) => this.#roll(action))),
        ]),
      ),
      game.panel && part("game", view.seq, () => section(t("gm.count"), game.panel?.(view))),
      part("table", values, () =>
        section(t("gm.table"), sheetForm(seat, { type: "override", target: "table" }, inputs, values)),
      ),
    ]);
  }

  /** @param {Action} action */
  #roll(action) {
    return h("button", { type: "button", onclick: () => openAction(this.seat, action) }, titleOf(this.seat, action));
  }
}

/**
 * @param {string} title
 * @param {Child} content
 */
function section(title, content) {
  return h("section", { class: "ep-stack" }, h("h3", {}, title), content);
}

/** @param {HTMLElement[]} buttons */
function row(buttons) {
  return h("div", { class: "ep-row" }, buttons);
}

customElements.define("earpiece-gm-upkeep", Upkeep);
