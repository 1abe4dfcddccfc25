import { firstClick, h } from "../../dom.mjs";
import { inputForm } from "../../forms.mjs";
import { part, patch } from "../../patch.mjs";
import { SeatedElement } from "../../seated-element.mjs";
import { t } from "../../text.mjs";

/** @import {Input, Line} from "../../types.mjs" */

/** Lines that wait for approval, the latest one said, and a box for the GM's own. */
export class BanterLines extends SeatedElement {
  /** @type {Line[]} */
  #held = [];

  sit() {
    /** @param {{held?: Line[]}|null} message */
    const hold = (message) => {
      this.#held = message?.held ?? [];
      this.#draw();
    };
    for (const type of ["line", "view"]) this.on(type, () => this.#draw());
    for (const type of ["held", "hello"]) this.on(type, hold);
    this.#draw();
    this.seat.attempt(this.seat.request("GET", "/banter")).then(hold);
  }

  #draw() {
    const { view, lines } = this.seat;
    const latest = lines.at(-1);
    const speakers = Object.entries(view?.enemies ?? {}).filter(([, enemy]) => !enemy.hidden);
    const names = speakers.map(([id, { name }]) => [id, name]);
    patch(this, [
      ...this.#held.map((line) => part(line.id, line, () => this.#heldLine(line))),
      latest && part("latest", latest, () => this.#latestLine(latest)),
      part("typed", names, () => this.#typing(names)),
    ]);
  }

  /** @param {Line} line */
  #heldLine(line) {
    const form = inputForm({
      inputs: [{ name: "text", kind: "text", label: line.speaker, required: true, max: 300, default: line.text }],
      submit: t("banter.lines.approve"),
      beside: this.#buttons(line),
      onSubmit: (edited) => this.seat.request("POST", `/lines/${line.id}/approve`, edited),
    });
    const whole = h("p", {}, line.text);
    return h("div", { class: "ep-box ep-stack ep-held" }, h("h3", {}, t("banter.lines.held")), whole, form);
  }

  /** @param {Line} line */
  #latestLine(line) {
    const source = h("span", { class: "ep-tag" }, t(`banter.lines.source.${line.source}`));
    return h(
      "div",
      { class: "ep-box ep-stack" },
      h("p", { class: "ep-last-line" }, h("b", {}, line.speaker), " ", line.text),
      h("div", { class: "ep-row" }, this.#buttons(line), source),
    );
  }

  /** @param {Line} line */
  #buttons({ id, source, cue }) {
    /** @type {(label: string, verb: string) => HTMLElement} */
    const button = (label, verb) => {
      const onclick = firstClick(() => this.seat.attempt(this.seat.request("POST", `/lines/${id}/${verb}`)));
      return h("button", { type: "button", onclick }, label);
    };
    const fixed = source === "gm" || ["talk", "returns", "reading"].includes(cue ?? "");
    return [button(t("banter.lines.skip"), "skip"), !fixed && button(t("banter.lines.another"), "another")];
  }

  /** @param {string[][]} enemies Each one's id and name. */
  #typing(enemies) {
    const options = [...enemies.map(([id]) => id), ""];
    const labels = [...enemies.map(([, name]) => name), t("banter.lines.narrator")];
    /** @type {Input[]} */
    const inputs = [
      { name: "enemy", kind: "choice", label: t("banter.lines.speaker"), required: true, options, labels },
      { name: "text", kind: "text", label: t("banter.lines.words"), required: true, max: 300 },
    ];
    return inputForm({
      inputs,
      inline: true,
      submit: t("banter.lines.say"),
      onSubmit: async ({ enemy, text }, form) => {
        await this.seat.request("POST", "/lines", { text, enemy: enemy || undefined });
        form.text.value = "";
      },
    });
  }
}

customElements.define("earpiece-banter-lines", BanterLines);
