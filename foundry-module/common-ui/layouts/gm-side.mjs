// The two places where secrets show. While they are closed they are not on the page at all.
// A GM's host imports gm-panel.mjs, so that phones need not download it.

import { h } from "../dom.mjs";
import { t } from "../text.mjs";

/** @import {Table} from "../table.mjs" */

/**
 * @param {Table} table
 * @param {HTMLElement} floor Where the panel opens.
 */
export function panelButton({ seat, signal }, floor) {
  const panel = h("earpiece-gm-panel", { seat });
  const toggle = () => {
    if (panel.isConnected) panel.remove();
    else floor.prepend(panel);
    button.ariaExpanded = String(floor.classList.toggle("ep-with-panel", panel.isConnected));
  };
  const button = h("button", { class: "ep-gm-button", "aria-expanded": false, onclick: toggle }, t("gm.title"));
  button.append(h("earpiece-whisper-dot", { seat }));
  // Wherever the focus is: the GM may be about to turn the screen round.
  const escape = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Escape" || !panel.isConnected) return;
    toggle();
    if (document.activeElement === document.body) button.focus();
  };
  addEventListener("keydown", escape, { signal });
  return button;
}

/**
 * Notes and whispers beside the table. It is offered once the others have screens of their own.
 * @param {Table} table
 * @param {HTMLElement} floor
 */
export function notesButton(table, floor) {
  const { seat } = table;
  const stored = `earpiece.notes.${seat.table}`; // for this tab only: next week's screen may be shared
  const notes = h(
    "aside",
    { class: "ep-notes ep-paper", "aria-label": t("notes.title") },
    h("header", { class: "ep-row" }, h("h2", {}, t("notes.title")), h("span", { class: "ep-stamp" }, t("gm.secret"))),
    h("div", { class: "ep-stack" }, h("earpiece-whispers", { seat }), h("earpiece-mission-panel", { seat })),
  );
  const button = h("button", { class: "ep-gm-button", title: t("notes.about") }, t("notes.title"));
  const show = (open = sessionStorage.getItem(stored) === "true") => {
    sessionStorage.setItem(stored, (button.ariaExpanded = String(open)));
    if (open !== Boolean(notes.parentNode)) open ? floor.append(notes) : notes.remove();
    floor.classList.toggle("ep-with-notes", open);
    button.hidden = !(open || seat.roll?.screens || seat.roll?.seats.length);
  };
  button.onclick = () => show(!notes.parentNode);
  table.on("roll", () => show());
  show();
  return button;
}
