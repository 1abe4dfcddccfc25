import { readField } from "../fields.mjs";
import { inputForm } from "../forms.mjs";
import { GameElement } from "../game.mjs";
import { Refusal } from "../link.mjs";
import { t } from "../text.mjs";

/** @import {Child} from "../dom.mjs" */
/** @import {Seat} from "../seat.mjs" */
/** @import {Command, Input, Json} from "../types.mjs" */

/** @typedef {Record<"spy"|"enemy"|"table"|"house_rules", Input[]>} Sheets */

/** A tab that needs the game's list of what the GM can set. */
export class SheetsElement extends GameElement {
  /** @type {Sheets} */
  sheets = /** @type {any} */ (null);

  async redraw() {
    const { view, link } = this.seat;
    if (view && !this.sheets)
      this.sheets = (await this.seat.attempt(link.request("GET", "/api/games")))?.games[view.game].sheets;
    if (this.sheets) await super.redraw();
  }
}

/**
 * A sheet as a form. Only what the GM changed is sent, so it cannot overwrite a hit that lands meanwhile.
 * @param {Seat} seat
 * @param {Command} command Gets the changes as `set`.
 * @param {Input[]} sheet
 * @param {Json} values
 * @param {Child} [beside]
 */
export function sheetForm(seat, command, sheet, values, beside) {
  const inputs = sheet.map((input) => withPlayers(seat, input, values));
  /** @type {Input[]} */
  const why = command.type === "override" ? [{ name: "reason", kind: "text", label: t("gm.reason"), max: 1000 }] : [];
  const read = () => inputs.map((input) => readField(form, input) ?? emptied(input));
  /** @type {HTMLFormElement} */
  const form = inputForm({
    inputs: [...inputs, ...why],
    values,
    clears: true,
    submit: t("gm.save"),
    beside,
    onSubmit: async ({ reason }) => {
      const changes = read()
        .map((value, place) => [inputs[place].name, value])
        .filter(([, value], place) => value !== undefined && JSON.stringify(value) !== JSON.stringify(drawn[place]));
      if (!changes.length) throw new Refusal("unchanged", t("form.unchanged"));
      await seat.play({ ...command, reason, set: Object.fromEntries(changes) });
      seat.emit("saved");
    },
  });
  const drawn = read();
  return form;
}

/** @param {Input} input What an empty field means. */
export function emptied({ kind, nullable }) {
  if (nullable) return null;
  return kind === "text" ? "" : kind === "words" ? [] : undefined;
}

/**
 * Where the host knows the players, a spy's owner is picked from them.
 * @param {Seat} seat
 * @param {Input} input
 * @param {Json} values
 * @returns {Input}
 */
function withPlayers({ players }, input, { owner }) {
  if (input.name !== "owner" || !players) return input;
  const known = { ...(owner && { [owner]: owner }), ...players };
  return { ...input, kind: "choice", options: Object.keys(known), labels: Object.values(known) };
}
