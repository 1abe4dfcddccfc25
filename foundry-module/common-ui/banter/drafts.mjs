/** @import {Seat} from "../seat.mjs" */
/** @import {Json} from "../types.mjs" */

const PAUSE_MS = 350;

/**
 * Tell the bridge what a form is about to send, so that its lines are written and voiced before the click.
 * @param {Seat} seat
 * @param {HTMLElement} form
 * @param {() => Json} read What the form would send now.
 * @param {string} [path]
 */
export function reportDrafts(seat, form, read, path = "/commands/draft") {
  let timer = 0;
  let sent = "";
  /** @param {boolean} typing */
  const report = (typing) => {
    if (!form.isConnected) return;
    const body = { draft: read(), typing };
    // A draft is only a hint, and the click will bring any refusal.
    if (sent !== (sent = JSON.stringify(body))) seat.request("POST", path, body).catch(() => {});
  };
  const soon = () => {
    clearTimeout(timer);
    timer = window.setTimeout(report, PAUSE_MS, false);
  };
  form.addEventListener("input", (event) => {
    if (/** @type {InputEvent} */ (event).data === " ") report(true);
    soon();
  });
  soon();
}
