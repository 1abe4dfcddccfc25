import { h } from "../dom.mjs";
import { inputForm } from "../forms.mjs";
import { part, patch } from "../patch.mjs";
import { SeatedElement } from "../seated-element.mjs";
import { t } from "../text.mjs";
import { saveFile } from "./files.mjs";

/** @import {Json} from "../types.mjs" */

/** @typedef {{heading: string, paragraphs: string[], items: string[], table: string[][]}} Section */

/** How the mission went, and the ways to keep that. */
export class Debrief extends SeatedElement {
  #asked = 0;

  sit() {
    this.on("debrief", () => this.#fetch());
    this.on("hello", () => this.#fetch());
    this.#fetch();
  }

  async #fetch() {
    const asked = ++this.#asked;
    const debrief = await this.seat.attempt(this.seat.request("GET", "/debrief"));
    if (!debrief || asked !== this.#asked) return;
    const { sections, telling } = debrief;
    patch(this, [
      part("keep", debrief, () => this.#buttons(debrief)),
      telling && part("telling", null, () => h("p", { class: "ep-muted" }, t("mission.debrief.telling"))),
      part("body", sections, () => body(sections)),
    ]);
  }

  /** @param {Json} debrief */
  #buttons({ title, success, markdown, sections, telling, can_tell: canTell, source }) {
    const { seat } = this;
    const { keepDebrief } = seat;
    const stamp = success ? t("mission.debrief.success") : t("mission.debrief.failure");
    return h(
      "div",
      { class: "ep-row" },
      h("span", { class: "ep-stamp", "data-tone": success ? "good" : "bad" }, stamp),
      h("button", { type: "button", onclick: () => saveFile(title, "md", markdown) }, t("mission.debrief.markdown")),
      seat.isGM && [
        keepDebrief &&
          h(
            "button",
            { type: "button", onclick: () => keepDebrief(title, body(sections)) },
            t("mission.debrief.journal"),
          ),
        canTell &&
          !telling &&
          inputForm({
            inputs: [],
            submit: source === "llm" ? t("mission.debrief.again") : t("mission.debrief.tell"),
            onSubmit: () => seat.request("POST", "/debrief"),
          }),
        h("span", { class: "ep-muted" }, t("mission.debrief.next")),
      ],
    );
  }
}

/** @param {Section[]} sections */
function body(sections) {
  return h(
    "div",
    { class: "ep-debrief" },
    sections.map(({ heading, paragraphs, items, table }) =>
      h(
        "section",
        {},
        h("h3", {}, heading),
        paragraphs.map((text) => h("p", {}, text)),
        items.length > 0 &&
          h(
            "ul",
            {},
            items.map((text) => h("li", {}, text)),
          ),
        table.length > 0 && grid(table),
      ),
    ),
  );
}

/** @param {string[][]} table */
function grid([head, ...rows]) {
  return h(
    "table",
    { class: "ep-grid" },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        head.map((text) => h("th", { scope: "col" }, text)),
      ),
    ),
    h(
      "tbody",
      {},
      rows.map(([name, ...figures]) =>
        h(
          "tr",
          {},
          h("th", { scope: "row" }, name),
          figures.map((figure) => h("td", {}, figure)),
        ),
      ),
    ),
  );
}

customElements.define("earpiece-debrief", Debrief);
