import { h } from "../../common-ui/dom.mjs";
import "../../common-ui/gm-panel.mjs";
import { part } from "../../common-ui/patch.mjs";
import "../../common-ui/table.mjs";
import { t } from "../../common-ui/text.mjs";
import { ID } from "../settings.mjs";
import { mount, panel } from "./panel.mjs";
import { drawSetUp } from "./set-up.mjs";

/** @import {Draw} from "./panel.mjs" */

/** @typedef {"table"|"gm"|"setup"} WindowName */

/**
 * @param {WindowName} name
 * @param {{width: number, height: number|"auto"}} position
 * @param {Draw} draw
 */
function windowClass(name, position, draw) {
  return class EarpieceWindow extends foundry.applications.api.ApplicationV2 {
    static DEFAULT_OPTIONS = {
      id: `${ID}-${name}`,
      classes: ["earpiece-window"],
      position,
      window: { title: `EARPIECE.foundry.titles.${name}`, icon: "fa-solid fa-user-secret", resizable: true },
    };

    #panel = panel(`ep-${name}-window`, draw);

    /** @override */
    async _renderHTML() {
      return this.#panel;
    }

    /**
     * @override
     * @param {HTMLElement} rendered
     * @param {HTMLElement} content
     */
    _replaceHTML(rendered, content) {
      mount(rendered, content);
    }
  };
}

/**
 * @param {string} tag
 * @param {object} [props]
 * @returns {Draw}
 */
function seated(tag, props) {
  return (seat) => [
    seat?.view
      ? part(tag, null, () => h(tag, { seat, ...props }))
      : part("waiting", null, () => h("p", { class: "ep-empty" }, t("foundry.sheet.offline"))),
  ];
}

export const WINDOWS = {
  table: windowClass("table", { width: 940, height: 700 }, seated("earpiece-table", { hosted: true })),
  gm: windowClass("gm", { width: 520, height: 640 }, seated("earpiece-gm-panel")),
  setup: windowClass("setup", { width: 560, height: 640 }, drawSetUp),
};

/** @param {WindowName} name */
export async function open(name) {
  if (name !== "table" && !game.user.isGM) return;
  const shown = foundry.applications.instances.get(`${ID}-${name}`) ?? new WINDOWS[name]();
  await shown.render({ force: true });
  /** @type {HTMLElement|null} */
  const first = shown.element.querySelector(".earpiece :is(input, button):not([tabindex='-1'])");
  first?.focus();
}

/** @param {Record<string, foundry.applications.ui.SceneControls.Control>} controls */
export function addControls({ tokens }) {
  const icons = /** @type {const} */ ([
    ["table", "fa-user-secret"],
    ["gm", "fa-sliders"],
  ]);
  for (const [window, icon] of icons) {
    const name = `${ID}-${window}`;
    tokens.tools[name] = {
      name,
      order: Object.keys(tokens.tools).length + 1,
      title: `EARPIECE.foundry.titles.${window}`,
      icon: `fa-solid ${icon}`,
      button: true,
      visible: window === "table" || game.user.isGM,
      onChange: () => open(window),
    };
  }
}
