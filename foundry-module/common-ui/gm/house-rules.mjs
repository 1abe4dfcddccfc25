import { h } from "../dom.mjs";
import { part, patch } from "../patch.mjs";
import { t } from "../text.mjs";
import { sheetForm, SheetsElement } from "./sheets.mjs";

/** The table's own answers where the rules leave room. */
export class HouseRules extends SheetsElement {
  /** @type {SheetsElement["draw"]} */
  draw({ house_rules: rules }) {
    patch(this, [
      part("help", null, () => h("p", { class: "ep-muted" }, t("gm.rulesHelp"))),
      part("rules", rules, () => sheetForm(this.seat, { type: "house_rules" }, this.sheets.house_rules, rules)),
    ]);
  }
}

customElements.define("earpiece-gm-house-rules", HouseRules);
