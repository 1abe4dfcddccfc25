import { h } from "../../dom.mjs";
import { t } from "../../text.mjs";

/** @import {Manuscript} from "../manuscript.mjs" */

/**
 * The file itself.
 * @param {Manuscript} manuscript
 */
export function source(manuscript) {
  /** @type {HTMLTextAreaElement} */
  const page = h("textarea", {
    class: "ep-source",
    "aria-label": t("editor.text"),
    value: manuscript.text,
    spellcheck: false,
    oninput: () => Object.assign(manuscript, { text: page.value.toWellFormed() }).changed(),
  });
  page.setSelectionRange(0, 0);
  return page;
}

/**
 * @param {HTMLTextAreaElement} page
 * @param {number} number From 1.
 */
export function selectLine(page, number) {
  const lines = page.value.split("\n");
  if (!number || number > lines.length) return;
  const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
  // Focusing scrolls to a caret, but not to a selection.
  page.blur();
  page.setSelectionRange(start, start);
  page.focus();
  page.setSelectionRange(start, start + lines[number - 1].length);
}
