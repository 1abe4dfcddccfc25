import { h } from "../dom.mjs";
import "../odds.mjs";
import { part, patch } from "../patch.mjs";
import { SeatedElement } from "../seated-element.mjs";
import { t } from "../text.mjs";
import { holdButton, holdKey } from "./holding.mjs";
import { Mouthpiece } from "./mouthpiece.mjs";
import { statusLine, watchStatus } from "./status.mjs";

/** @import {Heard, Moment, Reading} from "./mouthpiece.mjs" */

const MOST_TYPED = 1000;
const DONE_MS = 8000; // how long a phrase that was acted on stays in view

/** Type a phrase or hold to talk, then see what was heard and what came of it. */
export class CommandBox extends SeatedElement {
  /** @type {string|null} A letter to hold, where the host has no keybindings of its own. */
  hotkey = null;
  /** @type {Mouthpiece} */
  #mouthpiece = /** @type {any} */ (null);
  #input = h("input", { name: "phrase", autocomplete: "off", maxLength: MOST_TYPED, enterKeyHint: "send" });
  #button = h("button", { type: "button", class: "ep-talk" });
  #level = h("meter", { "aria-hidden": true });
  #result = h("div", { class: "ep-heard", role: "status" });
  /** @type {Moment|undefined} When the typing began. */
  #typedAt;
  #lastTyped = "";

  sit() {
    const mouthpiece = (this.#mouthpiece = new Mouthpiece(this.seat, () => this.#draw()));
    this.#typedAt = undefined;
    Object.assign(this.#input, {
      ariaLabel: t("listening.box"),
      placeholder: t("listening.placeholder"),
      oninput: () => (this.#typedAt = this.#input.value ? (this.#typedAt ?? mouthpiece.moment()) : undefined),
      onkeydown: (/** @type {KeyboardEvent} */ event) => this.#recall(event),
    });
    const key = this.hotkey && h("kbd", { "aria-hidden": true }, this.hotkey);
    this.#button.replaceChildren(h("span", { class: "ep-mic" }), t("listening.talk"), key || "", this.#level);
    this.#button.ariaKeyShortcuts = this.hotkey;
    const help = h("button", { type: "button", "aria-label": t("listening.help"), title: t("listening.help") }, "?");
    help.onclick = () => this.#help();
    const form = h("form", {}, this.#button, this.#input, h("button", {}, t("listening.send")), help);
    form.onsubmit = (event) => {
      event.preventDefault();
      this.#submit();
    };
    this.replaceChildren(this.#result, form);

    holdButton(this.#button, mouthpiece);
    holdKey(this.hotkey, mouthpiece, this.signal);
    watchStatus(this, () => this.#draw());
    this.on("view", () => this.#draw());
    this.on("draft", (text) => this.#draft(text));
    this.on("say", (text) => {
      this.#input.value = "";
      this.say(text);
    });
    this.signal.addEventListener("abort", () => mouthpiece.close());
    this.#draw();
  }

  startTalking() {
    this.#mouthpiece.start();
  }

  stopTalking() {
    this.#mouthpiece.stop();
  }

  /** @param {string} text As if it were typed here. With none, it shows what can be said. */
  say(text) {
    return text.trim() ? this.#mouthpiece.say(text.trim()) : this.#help();
  }

  async #submit() {
    const [text, began] = [this.#input.value.trim(), this.#typedAt];
    if (!text) return this.#mouthpiece.agree();
    this.#lastTyped = text;
    this.#input.value = "";
    this.#typedAt = undefined;
    await this.#mouthpiece.say(text, began);
  }

  /** @param {KeyboardEvent} event */
  #recall(event) {
    if (event.key !== "ArrowUp" || this.#input.value) return;
    event.preventDefault();
    this.#input.value = this.#mouthpiece.latest?.heard || this.#lastTyped;
  }

  async #help() {
    const reply = await this.seat.attempt(this.seat.request("GET", "/phrases"));
    if (!reply) return;
    const message = reply.examples.length ? "" : t("listening.nothingToSay");
    this.#mouthpiece.latest = { id: "help", heard: "", outcome: "nothing", message, readings: [], ...reply };
    this.#draw();
  }

  #draw() {
    const { latest, readings, status, obstacle, held, recording, waiting, level } = this.#mouthpiece;
    Object.assign(this.#button, { ariaPressed: held, ariaDisabled: Boolean(obstacle), title: obstacle ?? "" });
    this.#level.value = level;
    const busy = held || waiting > 0;
    const doing = recording ? t("listening.listening") : held ? t("listening.opening") : t("listening.working");
    const preparing = status && ["downloading", "loading"].includes(status.state);
    const hadFocus = this.#result.contains(this.ownerDocument.activeElement);
    patch(this.#result, [
      busy && part("busy", doing, () => h("p", { class: "ep-muted" }, doing)),
      preparing && part("status", status, () => statusLine(status)),
      latest &&
        (!busy || readings.length > 0) &&
        part("latest", [latest.id, latest.message, latest.examples, readings], () => this.#outcome(latest, readings)),
    ]);
    if (hadFocus && !this.contains(this.ownerDocument.activeElement)) this.#input.focus();
  }

  /**
   * @param {Heard} phrase
   * @param {Reading[]} readings
   */
  #outcome(phrase, readings) {
    const { heard, outcome, examples = [] } = phrase;
    const dismiss = () => this.#mouthpiece.latest === phrase && this.#mouthpiece.dismiss();
    if (outcome === "acted") setTimeout(dismiss, DONE_MS);
    const answer = outcome === "answered" && h("p", { class: "ep-answer", tabIndex: 0 }, phrase.message);
    const lapsed = phrase.readings.length && !readings.length;
    const message = answer ? "" : lapsed ? t("listening.movedOn") : phrase.message;
    const example = (/** @type {string} */ text) =>
      h("button", { type: "button", class: "ep-quiet", onclick: () => this.#draft(text) }, text);
    return h(
      "div",
      { "data-outcome": outcome },
      h("p", {}, heard && h("q", {}, heard), " ", h("span", { class: "ep-upshot" }, message)),
      answer,
      readings.length > 0 &&
        h(
          "div",
          { class: "ep-row" },
          readings.map((reading) => this.#reading(phrase, reading)),
          h("small", { class: "ep-muted" }, t(readings.length > 1 ? "listening.agreeFirst" : "listening.agree")),
        ),
      examples.length > 0 && h("div", { class: "ep-row" }, h("span", {}, t("listening.try")), examples.map(example)),
      h(
        "button",
        { type: "button", class: "ep-quiet ep-dismiss", "aria-label": t("form.close"), onclick: dismiss },
        "✕",
      ),
    );
  }

  /**
   * @param {Heard} phrase
   * @param {Reading} reading
   */
  #reading(phrase, reading) {
    return h(
      "button",
      { type: "button", class: "ep-reading", onclick: () => this.#mouthpiece.choose(phrase, reading) },
      h("span", {}, reading.label),
      reading.odds && h("earpiece-odds", { seat: this.seat, command: () => reading.command }),
      reading.cost && h("small", { class: "ep-cost" }, t("form.cost", { cost: reading.cost })),
      reading.warning && h("small", { class: "ep-warning" }, reading.warning),
    );
  }

  /** @param {string} text */
  #draft(text) {
    this.#input.value = text;
    this.#typedAt = undefined;
    this.#input.focus();
  }
}

customElements.define("earpiece-command-box", CommandBox);
