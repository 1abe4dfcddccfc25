import { openDialog } from "../dialog.mjs";
import { h } from "../dom.mjs";
import { SeatedElement } from "../seated-element.mjs";
import { t } from "../text.mjs";
import { explainTerms } from "./terms.mjs";

/** @typedef {{chapter: string, title: string, text: string, terms: string[]}} Passage */
/** @typedef {{primer: string[], passages: Passage[]}} Book The rules as this table plays them. */

/** The button that opens the primer. While it is on the page, every game term there explains itself. */
export class Rules extends SeatedElement {
  /** @type {Book} */
  #book = { primer: [], passages: [] };
  /** The house rules that the book was asked for under. */
  #edition = "";

  sit() {
    this.replaceChildren(h("button", { type: "button", onclick: () => this.#open() }, t("questions.rules")));
    explainTerms(this, () => this.#book.passages);
    // A failure here can wait: the button asks again, and says why.
    const keepUp = () => this.#fetch().catch(() => {});
    this.on("view", keepUp);
    keepUp();
  }

  async #fetch() {
    const edition = JSON.stringify(this.seat.view?.house_rules);
    if (!edition || edition === this.#edition) return;
    this.#edition = edition;
    const book = await this.seat.request("GET", "/primer");
    if (edition === this.#edition) this.#book = /** @type {Book} */ (book);
  }

  async #open() {
    const book = await this.seat.attempt(this.seat.request("GET", "/primer"));
    if (!book) return;
    this.#book = /** @type {Book} */ (book);
    const { primer, passages } = this.#book;
    const chapters = [...new Set(passages.map(({ chapter }) => chapter))];
    const dialog = openDialog(t("questions.primer"), () =>
      h(
        "div",
        { class: "ep-stack ep-primer", tabIndex: -1, autofocus: true },
        listed(primer.flatMap((wanted) => passages.filter(({ title }) => title === wanted))),
        h("p", { class: "ep-muted" }, t("questions.hint")),
        h(
          "details",
          {},
          h("summary", {}, t("questions.all")),
          chapters.map((name) => [h("h3", {}, name), listed(passages.filter(({ chapter }) => chapter === name))]),
        ),
      ),
    );
    dialog.scrollTop = 0; // taking the focus scrolls a long text past its title
  }
}

/** @param {Passage[]} passages */
function listed(passages) {
  return h(
    "dl",
    {},
    passages.map(({ title, text }) => [h("dt", {}, title), h("dd", {}, text)]),
  );
}

customElements.define("earpiece-rules", Rules);
