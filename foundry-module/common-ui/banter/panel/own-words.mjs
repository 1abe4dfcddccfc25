import { h } from "../../dom.mjs";
import { SeatedElement } from "../../seated-element.mjs";
import { t } from "../../text.mjs";

/** The ready personas, and the folder for the GM's own lines and prompts. */
export class BanterOwnWords extends SeatedElement {
  async sit() {
    const { seat } = this;
    const files = h("div", { class: "ep-stack", role: "status" });
    const personas = h("dl", { class: "ep-personas" });
    const reread = async () => {
      const { folder, problems } = (await seat.attempt(seat.link.request("POST", "/api/banter/reread"))) ?? {};
      if (!folder) return;
      files.replaceChildren(
        h("p", {}, t("banter.own.folder"), " ", h("code", {}, folder)),
        ...problems.map((/** @type {string} */ problem) => h("p", { class: "ep-fault" }, problem)),
        problems.length ? "" : h("p", { "data-tone": "good" }, t("banter.own.fine")),
      );
      await list();
    };
    const list = async () => {
      /** @type {{title: string, description: string}[]} */
      const ready = (await seat.attempt(seat.request("GET", "/banter")))?.personas ?? [];
      personas.replaceChildren(...ready.flatMap((one) => [h("dt", {}, one.title), h("dd", {}, one.description)]));
    };
    this.replaceChildren(
      h("div", { class: "ep-row" }, h("button", { type: "button", onclick: reread }, t("banter.own.reread"))),
      files,
      h("p", { class: "ep-muted" }, t("banter.own.personas")),
      personas,
    );
    await list();
  }
}

customElements.define("earpiece-banter-own-words", BanterOwnWords);
