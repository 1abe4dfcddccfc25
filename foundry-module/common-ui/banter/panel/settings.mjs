import { h } from "../../dom.mjs";
import { field, readField } from "../../fields.mjs";
import { SeatedElement } from "../../seated-element.mjs";
import { t } from "../../text.mjs";

/** @import {Input} from "../../types.mjs" */

/** This table's settings. Each takes effect as soon as it is changed. */
export class BanterSettings extends SeatedElement {
  async sit() {
    const { seat } = this;
    const reply = await seat.attempt(seat.request("GET", "/banter"));
    if (!reply) return;
    /** @type {Input[]} */
    const inputs = [
      choice("chattiness", ["off", "quiet", "normal", "chatty"]),
      choice("tone", ["family", "cheeky", "savage"]),
      { name: "off_limits", kind: "words", label: t("banter.settings.off_limits") },
      choice("audio", ["everyone", "gm", "nobody"]),
      { name: "radio", kind: "flag", label: t("banter.settings.radio") },
      { name: "approve", kind: "flag", label: t("banter.settings.approve") },
    ];
    const fields = inputs.map((input) => {
      const changed = () => ({ [input.name]: readField(this, input) ?? [] });
      const onchange = () => seat.attempt(seat.request("PATCH", "/banter", changed()));
      return h("div", { onchange }, field(input, null, reply.settings[input.name]));
    });
    this.replaceChildren(...fields);
  }
}

/**
 * @param {string} name
 * @param {string[]} options
 * @returns {Input}
 */
function choice(name, options) {
  const labels = options.map((option) => t(`banter.settings.${name}.${option}`));
  return { name, kind: "choice", label: t(`banter.settings.${name}.label`), required: true, options, labels };
}

customElements.define("earpiece-banter-settings", BanterSettings);
