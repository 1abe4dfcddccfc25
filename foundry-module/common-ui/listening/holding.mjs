// The ways to hold something down: a button, by pointer or keyboard, and a key of the page's.

/** @import {Mouthpiece} from "./mouthpiece.mjs" */

const PRESSES = new Set([" ", "Enter"]);

/**
 * @param {HTMLButtonElement} button
 * @param {Mouthpiece} mouthpiece
 */
export function holdButton(button, mouthpiece) {
  button.onpointerdown = (event) => {
    if (event.button) return;
    button.setPointerCapture(event.pointerId);
    mouthpiece.start();
  };
  button.onpointerup = () => mouthpiece.stop();
  button.onpointercancel = () => mouthpiece.cancel();
  button.onkeydown = button.onkeyup = (event) => {
    if (!PRESSES.has(event.key)) return;
    event.preventDefault();
    event.stopPropagation(); // Space would also pause Foundry
    if (event.type === "keyup") mouthpiece.stop();
    else if (!event.repeat) mouthpiece.start();
  };
  // A screen reader or a switch can only click: once to start, and once to stop.
  button.onclick = (event) => event.detail || (mouthpiece.held ? mouthpiece.stop() : mouthpiece.start());
  button.oncontextmenu = (event) => event.preventDefault(); // a long touch
}

/**
 * Escape gives up a recording. So does leaving the window, where the key's release would go unseen.
 * @param {string|null} key A letter that talks while it is held, outside text fields.
 * @param {Mouthpiece} mouthpiece
 * @param {AbortSignal} signal
 */
export function holdKey(key, mouthpiece, signal) {
  const isKey = (/** @type {KeyboardEvent} */ event) => key && event.key?.toLowerCase() === key.toLowerCase();
  /** @param {KeyboardEvent} event */
  const down = (event) => {
    if (event.key === "Escape") mouthpiece.cancel();
    const typing = event.target instanceof Element && event.target.matches("input:read-write, textarea");
    const chord = event.ctrlKey || event.metaKey || event.altKey;
    if (!isKey(event) || typing || chord) return;
    event.preventDefault(); // or a focused list would jump to that letter
    if (!event.repeat) mouthpiece.start();
  };
  addEventListener("keydown", down, { signal });
  addEventListener("keyup", (event) => isKey(event) && mouthpiece.stop(), { signal, capture: true });
  addEventListener("blur", () => mouthpiece.cancel(), { signal });
}
