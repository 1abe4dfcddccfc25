import { h } from "./dom.mjs";
import { t } from "./text.mjs";

/** @import {Child} from "./dom.mjs" */

let home = document;

/** @param {Document} page The one that the user is working in, for hosts with more than one window. */
export function openDialogsIn(page) {
  home = page;
}

/**
 * Open a modal sheet of paper. It is outside every patched element, so no view disturbs it.
 * @param {string} title
 * @param {(close: () => void) => Child} content
 */
export function openDialog(title, content) {
  const close = () => dialog.close();
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    {
      class: "earpiece ep-paper ep-dialog",
      "aria-label": title,
      onclose: () => dialog.remove(),
      // The host's own shortcuts, Escape above all, must not fire as well.
      onkeydown: (/** @type {Event} */ event) => event.stopPropagation(),
    },
    h("h2", {}, title),
    content(close),
    h("button", { type: "button", class: "ep-quiet ep-close", "aria-label": t("form.close"), onclick: close }, "✕"),
  );
  (home.defaultView?.closed === false ? home : document).body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Ask before doing something that cannot be undone.
 * @param {string} question
 * @param {string} verb
 * @param {() => unknown} act
 */
export function confirmFirst(question, verb, act) {
  const dialog = openDialog(question, (close) =>
    h(
      "div",
      { class: "ep-row" },
      h("button", { type: "button", onclick: close }, t("form.cancel")),
      h("button", { type: "button", class: "ep-danger", onclick: agree }, verb),
    ),
  );
  function agree() {
    dialog.close();
    act();
  }
}
