import { stamp } from "../campaign/dossier.mjs";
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
  /** The mission's place in the campaign. None is the latest. */
  number = 0;
  #asked = 0;

  sit() {
    this.on("debrief", () => this.#fetch());
    this.on("hello", () => this.#fetch());
    this.on("entry", ({ entry }) => entry.retells && this.#fetch());
    this.#fetch();
  }

  async #fetch() {
    const asked = ++this.#asked;
    const debrief = await this.seat.attempt(this.seat.request("GET", `/debrief?number=${this.number}`));
    if (!debrief || asked !== this.#asked) return;
    const { sections, telling } = debrief;
    patch(this, [
      part("keep", debrief, () => this.#buttons(debrief)),
      telling && part("telling", null, () => h("p", { class: "ep-muted" }, t("mission.debrief.telling"))),
      part("body", sections, () => debriefBody(sections, this.number ? "h4" : "h3")),
    ]);
  }

  /** @param {Json} debrief */
  #buttons({ title, over, success, markdown, sections, telling, can_tell: canTell, source }) {
    const { seat } = this;
    const { keepDebrief } = seat;
    const save = () => saveFile(title, "md", markdown);
    return h(
      "div",
      { class: "ep-row" },
      !this.number && stamp(success ? "success" : "failure"),
      !seat.isScreen && h("button", { type: "button", onclick: save }, t("mission.debrief.markdown")),
      seat.isGM && [
        keepDebrief &&
          h(
            "button",
            { type: "button", onclick: () => keepDebrief(title, debriefBody(sections)) },
            t("mission.debrief.journal"),
          ),
        canTell &&
          over &&
          !telling &&
          inputForm({
            inputs: [],
            submit: source === "llm" ? t("mission.debrief.again") : t("mission.debrief.tell"),
            onSubmit: () => seat.request("POST", `/debrief?number=${this.number}`),
          }),
        !this.number && h("span", { class: "ep-muted" }, t("mission.debrief.next")),
      ],
    );
  }
}

/**
 * @param {Section[]} sections
 * @param {"h3"|"h4"} [level]
 */
export function debriefBody(sections, level = "h3") {
  return h(
    "div",
    { class: "ep-debrief" },
    sections.map(({ heading, paragraphs, items, table }) =>
      h(
        "section",
        {},
        h(level, {}, heading),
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
          figures.map((figure, place) => h("td", { "data-heading": head[place + 1] }, figure)),
        ),
      ),
    ),
  );
}

customElements.define("earpiece-debrief", Debrief);
