import { providerForm } from "../banter/panel/provider.mjs";
import { h } from "../dom.mjs";
import { field, readField } from "../fields.mjs";
import { inputForm } from "../forms.mjs";
import { SeatedElement } from "../seated-element.mjs";
import { t } from "../text.mjs";
import { statusLine, watchStatus } from "./status.mjs";

/** @import {Input, Json} from "../types.mjs" */

const ROUTE = "/api/listening";

/** The GM's choice of how speech is transcribed, and how that is going. */
export class ListeningPanel extends SeatedElement {
  #status = h("div", { role: "status" });
  #settings = h("div", { class: "ep-stack" });

  async sit() {
    this.className = "ep-stack";
    this.replaceChildren(h("p", {}, t("listening.panel.intro")), this.#settings, this.#status);
    watchStatus(this, () => this.#status.replaceChildren(statusLine(this.seat.hello.listening)));
    const shown = await this.seat.attempt(this.seat.link.request("GET", ROUTE));
    if (!shown) return;
    this.#status.replaceChildren(statusLine(shown.status));

    /** @type {Input} */
    const engines = {
      name: "engine",
      kind: "choice",
      label: t("listening.panel.engine"),
      required: true,
      options: Object.keys(shown.engines),
      labels: Object.values(shown.engines),
    };
    const picker = field(engines, null, shown.engine);
    const details = h("div", { class: "ep-stack" });
    picker.onchange = () => details.replaceChildren(...this.#details(readField(picker, engines), shown));
    this.#settings.replaceChildren(picker, details);
    details.replaceChildren(...this.#details(shown.engine, shown));
  }

  /**
   * @param {string} engine
   * @param {Json} shown
   */
  #details(engine, shown) {
    /** @param {Json} values */
    const onSubmit = async (values) => {
      const emptied = engine === "local" ? { whisper: "", full_window: false } : {};
      Object.assign(shown, await this.seat.link.request("PATCH", ROUTE, { engine, ...emptied, ...values }));
      await this.#try(engine, shown);
    };
    if (engine === "endpoint")
      return [h("p", { class: "ep-muted" }, t("listening.panel.endpointNote")), providerForm(shown, [], onSubmit)];
    const { note, inputs, submit } = formOf(engine, shown);
    return [h("p", { class: "ep-muted" }, note), inputForm({ inputs, submit, values: shown, onSubmit })];
  }

  /**
   * @param {string} engine
   * @param {Json} shown
   */
  async #try(engine, shown) {
    if (engine !== "endpoint") return void (await this.seat.request("POST", "/listening/wake"));
    const { ok, message } = await this.seat.link.request("POST", `${ROUTE}/test`);
    this.#status.replaceChildren(statusLine({ ...shown.status, state: ok ? "ready" : "failed", message }));
  }
}

/**
 * @param {string} engine
 * @param {Json} shown
 * @returns {{note: string, inputs: Input[], submit: string}}
 */
function formOf(engine, shown) {
  const note = engine === "off" ? t("listening.panel.offNote") : "";
  if (engine !== "local") return { note, inputs: [], submit: t("listening.panel.save") };
  return {
    note: shown.voice_extra ? t("listening.panel.localNote") : t("listening.panel.noExtra"),
    inputs: [
      { name: "whisper", kind: "text", label: t("listening.panel.whisper"), max: 500 },
      { name: "full_window", kind: "flag", label: t("listening.panel.fullWindow") },
    ],
    submit: t("listening.panel.load"),
  };
}

customElements.define("earpiece-listening-panel", ListeningPanel);
