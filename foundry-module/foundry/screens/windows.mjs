import { openDialog } from "../../common-ui/dialog.mjs";
import { h } from "../../common-ui/dom.mjs";
import "../../common-ui/gm-panel.mjs";
import { part } from "../../common-ui/patch.mjs";
import "../../common-ui/table.mjs";
import { t } from "../../common-ui/text.mjs";
import { guard } from "../integration.mjs";
import { panel } from "./panel.mjs";
import { drawSetUp } from "./set-up.mjs";

/** @import {Draw} from "./panel.mjs" */

/** @typedef {"table"|"gm"|"setup"} WindowName */

/** @type {Record<WindowName, Draw>} */
const CONTENTS = {
  table: seated("earpiece-table", { hosted: true }),
  gm: seated("earpiece-gm-panel"),
  setup: drawSetUp,
};

/** @type {Map<WindowName, () => Promise<HTMLElement>>} Filled by the integration that has Foundry's own windows. */
export const frames = new Map();

/**
 * @param {WindowName} name
 * @param {() => void} close
 */
export function contentOf(name, close) {
  const content = panel("windows", `ep-${name}-window`, CONTENTS[name]);
  content.addEventListener("finished", close);
  return content;
}

/**
 * In one of Foundry's windows, or if that fails, in a plain dialog.
 * @param {WindowName} name
 */
export async function open(name) {
  if (name !== "table" && !game.user.isGM) return;
  const framed = await guard("windows", async () => frames.get(name)?.())();
  const shown = framed ?? openDialog(t(`foundry.titles.${name}`), (close) => contentOf(name, close));
  /** @type {HTMLElement|null} */
  const first = shown.querySelector("earpiece-panel :is(input, button):not([tabindex='-1'])");
  first?.focus();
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
