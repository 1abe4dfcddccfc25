import { withArrowKeys } from "./arrows.mjs";
import "./banter/panel.mjs";
import { h, newId } from "./dom.mjs";
import "./gm/cast.mjs";
import "./gm/house-rules.mjs";
import "./gm/timeline.mjs";
import "./gm/upkeep.mjs";
import "./listening/panel.mjs";
import "./missions/mission-panel.mjs";
import { SeatedElement } from "./seated-element.mjs";
import { t } from "./text.mjs";
import "./whispers/dot.mjs";
import "./whispers/whispers.mjs";

const SAVED_MS = 2500;
const TABS = {
  cast: "earpiece-gm-cast",
  upkeep: "earpiece-gm-upkeep",
  timeline: "earpiece-gm-timeline",
  rules: "earpiece-gm-house-rules",
  mission: "earpiece-mission-panel",
  whispers: "earpiece-whispers",
  banter: "earpiece-banter-panel",
  listening: "earpiece-listening-panel",
};

/** The GM's word on everything, and the only place where secrets show. Only the open tab is on the page. */
export class GMPanel extends SeatedElement {
  /** @type {keyof TABS|undefined} */
  tab;
  /** @type {Map<string, HTMLElement>} Kept, so that a half-filled form outlasts a look at another tab. */
  #pages = new Map();

  sit() {
    const page = h("div", { role: "tabpanel", id: newId() });
    const tabs = Object.entries(TABS).map(([name, tag]) => {
      const open = () => {
        if (!this.#pages.has(name)) this.#pages.set(name, h(tag, { seat: this.seat }));
        const content = /** @type {HTMLElement} */ (this.#pages.get(name));
        if (content.parentNode !== page) page.replaceChildren(content);
        for (const other of tabs)
          Object.assign(other, { ariaSelected: other === tab, tabIndex: other === tab ? 0 : -1 });
        page.ariaLabel = tab.textContent;
        Object.assign(this, { tab: name });
      };
      /** @type {HTMLButtonElement} */
      const tab = h(
        "button",
        { type: "button", role: "tab", name, "aria-controls": page.id, onclick: open, onfocus: open },
        t(`gm.tabs.${name}`),
        name === "whispers" && h("earpiece-whisper-dot", { seat: this.seat }),
      );
      return tab;
    });
    // A change to a secret shows nowhere else, so the panel itself says that it took.
    const saved = h("b", { role: "status", "data-tone": "good" });
    this.on("saved", () => {
      saved.textContent = t("gm.saved");
      setTimeout(() => saved.replaceChildren(), SAVED_MS);
    });
    this.replaceChildren(
      h(
        "header",
        { class: "ep-row" },
        h("h2", {}, t("gm.title")),
        saved,
        h("span", { class: "ep-stamp" }, t("gm.secret")),
      ),
      withArrowKeys(h("div", { role: "tablist", "aria-label": t("gm.title") }, tabs), "button"),
      page,
    );
    Object.assign(this, { role: "region", ariaLabel: t("gm.title"), className: "ep-paper" });
    const first = this.seat.hello.whispers ? "whispers" : (this.tab ?? (this.seat.view?.mission ? "mission" : "cast"));
    tabs.find((tab) => tab.name === first)?.click();
  }
}

customElements.define("earpiece-gm-panel", GMPanel);
