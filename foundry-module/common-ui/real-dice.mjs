import { field, readFields } from "./fields.mjs";
import { h } from "./dom.mjs";
import { part, patch } from "./patch.mjs";
import { SeatedElement } from "./seated-element.mjs";

/** @import {Seat} from "./seat.mjs" */
/** @import {Command, Input} from "./types.mjs" */

/** Blanks for exactly the dice or the card that its form would call for, as the form is filled in. */
class RealDice extends SeatedElement {
  /** @type {() => Command} */
  command = () => ({ type: "" });
  /** @type {Input[]} */
  inputs = [];
  #asked = "";

  sit() {
    this.closest("form")?.addEventListener("change", () => this.#ask(), { signal: this.signal });
    queueMicrotask(() => this.#ask());
  }

  async #ask() {
    const command = this.command();
    const asked = JSON.stringify(command);
    if (asked === this.#asked) return;
    this.#asked = asked;
    const reply = await this.seat.attempt(this.seat.request("POST", "/dice", { command }));
    if (!reply || asked !== this.#asked) return;
    this.inputs = reply.inputs;
    patch(
      this,
      this.inputs.map((input) => part(input.name, input, () => field(input))),
    );
  }
}

customElements.define("earpiece-real-dice", RealDice);

/** @param {Seat} seat */
export function mayReportDice({ view, isGM }) {
  return Boolean(view && (isGM || view.house_rules.players_report_dice));
}

/**
 * @param {Seat} seat
 * @param {HTMLFormElement} form
 * @param {() => Command} command
 */
export function addRealDice(seat, form, command) {
  if (mayReportDice(seat)) form.querySelector(":scope > .ep-row")?.before(h("earpiece-real-dice", { seat, command }));
}

/** @param {HTMLFormElement} form */
export function realFaces(form) {
  /** @type {RealDice|null} */
  const blanks = form.querySelector("earpiece-real-dice");
  return blanks ? readFields(blanks, blanks.inputs) : {};
}
