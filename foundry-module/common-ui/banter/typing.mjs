/** @import {Seat} from "../seat.mjs" */
/** @import {Command} from "../types.mjs" */

const PAUSE_MS = 700;

/**
 * When a player pauses in a description, the bridge starts on its lines.
 * @param {Seat} seat
 * @param {HTMLFormElement} form
 * @param {() => Command} command
 */
export function shareTyping(seat, form, command) {
  let timer = 0;
  // Without this the line is only later, so a failure is not worth a notice.
  const share = () => form.isConnected && seat.request("POST", "/typing", { command: command() }).catch(() => {});
  form.addEventListener("input", ({ target }) => {
    if (/** @type {HTMLInputElement} */ (target).name !== "description") return;
    clearTimeout(timer);
    timer = window.setTimeout(share, PAUSE_MS);
  });
  form.addEventListener("submit", () => clearTimeout(timer));
}
