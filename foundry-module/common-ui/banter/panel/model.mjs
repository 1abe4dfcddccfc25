import { h, newId } from "../../dom.mjs";
import { field, readField } from "../../fields.mjs";
import { SeatedElement } from "../../seated-element.mjs";
import { t } from "../../text.mjs";
import { providerForm, verdictBox } from "./provider.mjs";

/** @import {Input, Json} from "../../types.mjs" */

const NONE = "none";
const OTHER = "other";
const REFRESH_MS = 3000;

/** Who writes the lines, and what that has cost. */
export class BanterModel extends SeatedElement {
  #verdict = verdictBox();
  #used = h("span");
  #fault = "";

  async sit() {
    const timer = setInterval(() => this.checkVisibility() && this.#refresh(), REFRESH_MS);
    this.signal.addEventListener("abort", () => clearInterval(timer));
    const llm = await this.#refresh();
    if (llm && !this.contains(this.#verdict)) {
      this.replaceChildren(...this.#choosing(llm), this.#verdict, this.#tokens(llm.tokens));
    } else if (!llm && !this.firstChild) {
      this.append(h("p", { class: "ep-muted" }, t("banter.provider.elsewhere")));
    }
  }

  async #refresh() {
    const llm = await this.seat.link.request("GET", "/api/llm").catch(() => null);
    if (!llm) return null;
    const { read, written } = llm.tokens;
    this.#used.textContent = t("banter.model.used", { read: read.toLocaleString(), written: written.toLocaleString() });
    const fault = llm.fault?.message ?? "";
    if (fault || this.#verdict.textContent === this.#fault) this.#verdict.show({ ok: false, message: fault });
    this.#fault = fault;
    return llm;
  }

  /** @param {Json} llm */
  #choosing(llm) {
    const { link } = this.seat;
    /** @type {{name: string, url: string, model: string}[]} */
    const presets = llm.presets;
    const names = h("datalist", { id: newId() });
    const form = providerForm(llm, [], async (changes) => {
      await link.request("PATCH", "/api/llm", changes);
      this.#verdict.show({ message: t("banter.provider.testing") });
      const report = await link.request("POST", "/api/llm/test");
      this.#verdict.show(report);
      names.replaceChildren(...report.models.map((/** @type {string} */ value) => h("option", { value })));
    });
    form.model.setAttribute("list", names.id);
    form.hidden = !llm.url;

    const titles = presets.map(({ name }) => name);
    /** @type {Input} */
    const provider = {
      ...{ name: "provider", kind: "choice", label: t("banter.model.provider"), required: true },
      options: [NONE, ...titles, OTHER],
      labels: [t("banter.model.none"), ...titles, t("banter.model.other")],
    };
    const onchange = () => {
      const chosen = readField(this, provider);
      const preset = presets.find(({ name }) => name === chosen);
      form.hidden = chosen === NONE;
      form.url.value = preset?.url ?? "";
      form.model.value = preset?.model ?? "";
      form.key.value = form.key.placeholder = "";
      this.#verdict.show({ message: chosen === NONE ? t("banter.model.stock") : t("banter.model.unsaved") });
      if (chosen === NONE) this.seat.attempt(link.request("PATCH", "/api/llm", { url: "" }));
    };
    const current = llm.url ? (presets.find(({ url }) => url === llm.url)?.name ?? OTHER) : NONE;
    return [h("div", { onchange }, field(provider, null, current)), form, names];
  }

  /** @param {Json} tokens */
  #tokens(tokens) {
    /** @type {Input} */
    const cap = { name: "cap", kind: "number", label: t("banter.model.cap"), min: 0, nullable: true };
    /** @param {Json} changes */
    const change = async (changes) => {
      await this.seat.attempt(this.seat.link.request("PATCH", "/api/llm/tokens", changes));
      await this.#refresh();
    };
    const reset = h("button", { type: "button", onclick: () => change({ reset: true }) }, t("banter.model.reset"));
    return h(
      "div",
      { class: "ep-stack" },
      h("div", { class: "ep-row" }, this.#used, reset),
      h("div", { onchange: () => change({ cap: readField(this, cap) }) }, field(cap, null, tokens.cap)),
    );
  }
}

customElements.define("earpiece-banter-model", BanterModel);
