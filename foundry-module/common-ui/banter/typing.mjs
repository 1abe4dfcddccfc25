/** @import {Seat} from "../seat.mjs" */
/** @import {Command, Json} from "../types.mjs" */

const PAUSE_MS = 700;
const WORDS = ["description", "simon", "text"];

/**
 * When a player pauses in their words, the bridge starts on the lines about them.
 * @param {Seat} seat
 * @param {HTMLFormElement} form
 * @param {() => Command|Json} draft
 * @param {"command"|"retort"} [kind]
 */
export function shareTyping(seat, form, draft, kind = "command") {
  let timer = 0;
  // Without this the line is only later, so a failure is not worth a notice.
  const share = () => form.isConnected && seat.request("POST", "/typing", { [kind]: draft() }).catch(() => {});
  form.addEventListener("input", ({ target }) => {
    const { name, value } = /** @type {HTMLInputElement} */ (target);
    if (!WORDS.includes(name)) return;
    clearTimeout(timer);
    if (value.trim()) timer = window.setTimeout(share, PAUSE_MS);
  });
  form.addEventListener("submit", () => clearTimeout(timer));
}
