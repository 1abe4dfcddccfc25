import { h } from "../dom.mjs";
import { SeatedElement } from "../seated-element.mjs";
import { t } from "../text.mjs";
import "./panel/lines.mjs";
import "./panel/model.mjs";
import "./panel/own-words.mjs";
import "./panel/settings.mjs";
import "./panel/speech.mjs";

/** The GM's say over what is said, who writes it and how it sounds. */
export class BanterPanel extends SeatedElement {
  sit() {
    if (this.firstChild) return; // half-filled forms outlast a look at another tab
    const { seat } = this;
    /** @type {(title: string, tag: string, open?: boolean) => HTMLElement} */
    const section = (title, tag, open) => h("details", { open }, h("summary", {}, title), h(tag, { seat }));
    this.append(
      section(t("banter.lines.title"), "earpiece-banter-lines", true),
      section(t("banter.settings.title"), "earpiece-banter-settings", true),
      section(t("banter.model.title"), "earpiece-banter-model"),
      section(t("banter.speech.title"), "earpiece-banter-speech"),
      section(t("banter.own.title"), "earpiece-banter-own-words"),
    );
  }
}

customElements.define("earpiece-banter-panel", BanterPanel);
