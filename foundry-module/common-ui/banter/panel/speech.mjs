import { h } from "../../dom.mjs";
import { field, fill, readField } from "../../fields.mjs";
import { SeatedElement } from "../../seated-element.mjs";
import { t } from "../../text.mjs";
import { within } from "../waiting.mjs";
import { providerForm, verdictBox } from "./provider.mjs";

/** @import {Input, Json} from "../../types.mjs" */

const KINDS = ["narrator", "male", "female"];
const POLL_MS = 300;

/** Which engine speaks. */
export class BanterSpeech extends SeatedElement {
  #verdict = verdictBox();
  #progress = h("progress", { hidden: true, "aria-label": t("banter.speech.fetching") });

  async sit() {
    const speech = await this.seat.link.request("GET", "/api/speech").catch(() => null);
    if (!speech) return this.replaceChildren(h("p", { class: "ep-muted" }, t("banter.provider.elsewhere")));
    if (!this.contains(this.#verdict)) this.replaceChildren(...this.#choosing(speech), this.#progress, this.#verdict);
    if (speech.opening) await this.seat.attempt(this.#follow(speech));
    else if (speech.fault) this.#verdict.show({ ok: false, message: speech.fault });
  }

  /** @param {Json} speech */
  #choosing(speech) {
    /** @type {Input} */
    const engine = {
      ...{ name: "engine", kind: "choice", label: t("banter.speech.engine") },
      ...{ required: true, options: Object.keys(speech.engines), labels: Object.values(speech.engines) },
    };
    /** @type {Input[]} */
    const voices = KINDS.map((kind) => ({
      ...{ name: `voices.${kind}`, kind: "words", label: t(`banter.speech.voices.${kind}`) },
      ...{ required: true, default: speech.voices[kind] },
    }));
    const form = providerForm(speech, voices, (values) =>
      this.#choose({ ...fill({ type: "" }, values), type: undefined, engine: "endpoint" }),
    );
    const chooseNow = () => this.seat.attempt(this.#choose({ engine: readField(this, engine) }));
    const test = h("button", { type: "button", onclick: chooseNow }, t("banter.speech.test"));
    /** @param {string} chosen */
    const offer = (chosen) => {
      form.hidden = chosen !== "endpoint";
      test.hidden = chosen === "browser" || chosen === "endpoint";
    };
    const onchange = () => {
      offer(readField(this, engine));
      if (form.hidden) chooseNow();
      else this.#verdict.show({ message: t("banter.model.unsaved") });
    };
    offer(speech.engine);
    return [h("div", { onchange }, field(engine, null, speech.engine)), form, h("div", { class: "ep-row" }, test)];
  }

  /** @param {Json} changes */
  async #choose(changes) {
    await this.#follow(await this.seat.link.request("PATCH", "/api/speech", changes));
  }

  /**
   * Show the engine starting up, then whether it speaks.
   * @param {Json} speech
   */
  async #follow(speech) {
    const { link } = this.seat;
    while (speech.opening && this.isConnected) {
      const fetching = speech.fetched !== null && speech.fetched < 1;
      Object.assign(this.#progress, { hidden: !fetching, value: speech.fetched ?? 0 });
      this.#verdict.show({ message: fetching ? t("banter.speech.fetching") : t("banter.provider.testing") });
      await within(POLL_MS, this.signal);
      speech = await link.request("GET", "/api/speech");
    }
    this.#progress.hidden = true;
    const failed = speech.fault && { ok: false, message: speech.fault };
    if (this.isConnected) this.#verdict.show(failed || (await link.request("POST", "/api/speech/test")));
  }
}

customElements.define("earpiece-banter-speech", BanterSpeech);
