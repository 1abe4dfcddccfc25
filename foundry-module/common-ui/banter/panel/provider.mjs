import { h } from "../../dom.mjs";
import { inputForm } from "../../forms.mjs";
import { t } from "../../text.mjs";

/** @import {Input, Json} from "../../types.mjs" */

/**
 * An address, a model and a key, for any OpenAI-compatible server. The bridge never sends a key back, so an empty box
 * keeps the one that it has, as long as the server stays the same.
 * @param {Json} provider
 * @param {Input[]} more
 * @param {(changes: Json) => Promise<unknown>} onSubmit
 */
export function providerForm(provider, more, onSubmit) {
  let keyFor = provider.has_key ? serverOf(provider.url) : "";
  const warning = h("p", { class: "ep-warning", role: "status" });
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
      saved(values);
    },
  });

  const tellOfKey = () => {
    const server = serverOf(form.url.value);
    form.key.placeholder = keyFor && server === keyFor ? t("banter.provider.keyKept") : "";
    const goes = keyFor && server && server !== keyFor && !form.key.value;
    warning.textContent = goes ? t("banter.provider.keyGoes", { server: keyFor }) : "";
  };
  /** @param {Json} values Put in the boxes, and not saved. */
  const propose = ({ url = "", model = "" }) => {
    [form.url.value, form.model.value, form.key.value] = [url, model, ""];
    tellOfKey();
  };
  /**
   * @param {Json} values What the bridge has taken.
   * @returns {string} What became of the old key, if it has gone.
   */
  const saved = (values) => {
    const server = serverOf(values.url);
    const lost = !values.key && server !== keyFor && keyFor;
    keyFor = values.key || server === keyFor ? server : "";
    propose(values);
    if (lost) warning.textContent = t("banter.provider.keyGone", { server: lost });
    return warning.textContent ?? "";
  };

  Object.assign(form.key, { type: "password", autocomplete: "new-password" });
  form.key.closest(".ep-field").after(warning);
  form.addEventListener("input", tellOfKey);
  tellOfKey();
  return Object.assign(form, { propose, saved });
}

/** @param {string} url */
function serverOf(url) {
  return url.trim().toLowerCase().split("/", 3).join("/");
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
