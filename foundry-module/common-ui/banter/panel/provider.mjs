import { h } from "../../dom.mjs";
import { inputForm } from "../../forms.mjs";
import { t } from "../../text.mjs";

/** @import {Input, Json} from "../../types.mjs" */

/**
 * An address, a model and a key. The bridge never sends a key back, so an empty box keeps the one that it has.
 * @param {Json} provider
 * @param {Input[]} more
 * @param {(changes: Json) => Promise<unknown>} onSubmit
 */
export function providerForm(provider, more, onSubmit) {
  const form = inputForm({
    inputs: [
      { name: "url", kind: "text", label: t("banter.provider.url"), required: true, max: 500 },
      { name: "model", kind: "text", label: t("banter.provider.model"), max: 200 },
      { name: "key", kind: "text", label: t("banter.provider.key"), max: 2000 },
      ...more,
    ],
    values: provider,
    submit: t("banter.provider.test"),
    onSubmit: async (values) => {
      await onSubmit({ model: "", ...values });
      const kept = values.key || (provider.has_key && values.url === provider.url);
      Object.assign(form.key, { value: "", placeholder: kept ? t("banter.provider.keyKept") : "" });
    },
  });
  const placeholder = provider.has_key ? t("banter.provider.keyKept") : "";
  Object.assign(form.key, { type: "password", autocomplete: "new-password", placeholder });
  return form;
}

/** A place for the result of a test. */
export function verdictBox() {
  const box = h("p", { role: "status" });
  /** @param {{ok?: boolean, message: string}} report */
  const show = ({ ok, message }) => {
    box.textContent = message;
    box.dataset.tone = ok === undefined ? "" : ok ? "good" : "bad";
  };
  return Object.assign(box, { show });
}
