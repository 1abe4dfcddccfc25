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
  #nearby = h("div", { class: "ep-stack" });
  #retired = h("div", { class: "ep-stack", role: "status" });
  #names = h("datalist", { id: newId() });
  #evening = h("p");
  #used = h("span");
  #costs = h("div", { class: "ep-stack" });
  #fault = "";
  #tests = 0;
  /** @type {{name: string, url: string, model: string}[]} */
  #found = [];
  /** @type {(changes: Json) => Promise<void>} Save a choice that was not made in the form. */
  #adopt = async () => {};

  async sit() {
    const timer = setInterval(() => this.checkVisibility() && this.#refresh(), REFRESH_MS);
    this.signal.addEventListener("abort", () => clearInterval(timer));
    const llm = await this.#refresh();
    if (!llm) {
      if (!this.firstChild) this.append(h("p", { class: "ep-muted" }, t("banter.provider.elsewhere")));
      return;
    }
    if (!this.contains(this.#verdict)) {
      const choosing = this.#choosing(llm);
      this.replaceChildren(this.#nearby, ...choosing, this.#verdict, this.#retired, this.#tokens(llm.tokens));
    }
    this.#listModels();
    this.#found = (await this.seat.attempt(this.seat.link.request("GET", "/api/llm/nearby")))?.servers ?? [];
    await this.#refresh();
  }

  async #refresh() {
    const llm = await this.seat.link.request("GET", "/api/llm").catch(() => null);
    if (!llm) return null;
    const limit = llm.per_minute ? ` ${t("banter.model.paced", { count: llm.per_minute })}` : "";
    this.#evening.textContent = t("banter.model.evening", counts(llm.tokens.evening)) + limit;
    this.#used.textContent = t("banter.model.used", counts(llm.tokens));
    this.#costs.hidden = !llm.url;
    this.#offerNearby(llm.url);
    const { kind, message = "" } = llm.fault ?? {};
    if (message ? message !== this.#fault : this.#verdict.textContent === this.#fault) {
      this.#verdict.show({ ok: kind === "warming" ? undefined : false, message });
      if (kind === "model") this.#listModels();
    }
    this.#fault = message;
    return llm;
  }

  /** @param {string} inUse */
  #offerNearby(inUse) {
    const others = this.#found.filter(({ url }) => url !== inUse);
    const key = JSON.stringify(others);
    if (this.#nearby.dataset.shown === key) return;
    this.#nearby.dataset.shown = key;
    this.#nearby.hidden = !others.length;
    this.#nearby.replaceChildren(
      ...others.map(({ name, url, model }) =>
        h(
          "div",
          { class: "ep-row" },
          h("span", {}, t(model ? "banter.model.found" : "banter.model.foundEmpty", { name, model })),
          model && this.#button(t("banter.model.use", { name }), { url, model: "" }),
        ),
      ),
    );
  }

  /**
   * @param {string} label
   * @param {Json} changes
   */
  #button(label, changes) {
    return h("button", { type: "button", onclick: () => this.seat.attempt(this.#adopt(changes)) }, label);
  }

  async #listModels() {
    const offer = await this.seat.link.request("GET", "/api/llm/models").catch(() => null);
    if (offer) this.#showModels(offer);
  }

  /** @param {Json} offer */
  #showModels({ models, notice, replaceable }) {
    this.#names.replaceChildren(...models.map((/** @type {string} */ value) => h("option", { value })));
    const parts = [
      notice && notice !== this.#verdict.textContent && h("p", { class: "ep-warning" }, notice),
      replaceable && h("div", { class: "ep-row" }, this.#button(t("banter.model.replace"), { model: "" })),
    ];
    this.#retired.replaceChildren(...parts.filter(Boolean));
  }

  /** Goes on for as long as the model is loading. */
  async #test() {
    this.#retired.replaceChildren();
    this.#verdict.show({ message: t("banter.provider.testing") });
    this.#fault = "";
    const mine = ++this.#tests;
    let report;
    do report = await this.seat.link.request("POST", "/api/llm/test");
    while (report.warming && this.isConnected && mine === this.#tests);
    await this.#refresh();
    if (mine !== this.#tests) return;
    this.#verdict.show(report);
    this.#showModels(report);
  }

  /** @param {Json} llm */
  #choosing(llm) {
    const { link } = this.seat;
    /** @type {{name: string, url: string, keys: string}[]} */
    const presets = llm.presets;
    const form = providerForm(llm, [], async (changes) => {
      await link.request("PATCH", "/api/llm", changes);
      this.seat.attempt(this.#test()); // not awaited, so that the GM can change their mind during a long load
    });
    form.model.placeholder = t("banter.model.automatic");
    form.model.setAttribute("list", this.#names.id);
    const keys = h("a", { target: "_blank", rel: "noreferrer" }, t("banter.model.keys"));
    form.key.closest(".ep-field").after(keys);

    const titles = presets.map(({ name }) => name);
    /** @type {Input} */
    const provider = {
      ...{ name: "provider", kind: "choice", label: t("banter.model.provider"), required: true },
      options: [NONE, ...titles, OTHER],
      labels: [t("banter.model.none"), ...titles, t("banter.model.other")],
    };
    const picker = h("div");
    /** @param {string} name */
    const fit = (name) => {
      const preset = presets.find((each) => each.name === name);
      form.hidden = name === NONE;
      Object.assign(keys, { hidden: !preset?.keys, href: preset?.keys ?? "" });
      return preset;
    };
    /** @param {string} url */
    const pick = (url) => {
      const name = url ? (presets.find((each) => each.url === url)?.name ?? OTHER) : NONE;
      picker.replaceChildren(field(provider, null, name));
      fit(name);
    };
    picker.onchange = async () => {
      const name = readField(picker, provider);
      form.propose(fit(name) ?? {});
      this.#showModels({ models: [] });
      if (name !== NONE) return this.#verdict.show({ message: t("banter.model.unsaved") });
      if (!(await this.seat.attempt(link.request("PATCH", "/api/llm", { url: "" })))) return;
      this.#verdict.show({ message: `${t("banter.model.stock")} ${form.saved({ url: "" })}` });
    };
    this.#adopt = async (changes) => {
      const chosen = await link.request("PATCH", "/api/llm", changes);
      pick(chosen.url);
      form.saved(chosen);
      await this.#test();
    };
    pick(llm.url);
    return [picker, form, this.#names];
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
    this.#costs.replaceChildren(
      this.#evening,
      h("div", { class: "ep-row" }, this.#used, reset),
      h("div", { onchange: () => change({ cap: readField(this, cap) }) }, field(cap, null, tokens.cap)),
    );
    return this.#costs;
  }
}

/** @param {Json} used */
function counts({ requests, read, written }) {
  return { requests: requests.toLocaleString(), read: read.toLocaleString(), written: written.toLocaleString() };
}

customElements.define("earpiece-banter-model", BanterModel);
