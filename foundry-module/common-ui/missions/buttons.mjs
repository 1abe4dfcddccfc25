import { h } from "../dom.mjs";
import { Refusal } from "../link.mjs";

/** @import {Child} from "../dom.mjs" */
/** @import {Json} from "../types.mjs" */

/**
 * @param {Child} label
 * @param {() => unknown} act It runs once at a time, and not for the second half of a double click.
 * @param {Json} [props]
 */
export function button(label, act, props = {}) {
  /** @param {MouseEvent} event */
  async function onclick({ detail }) {
    if (pressed.ariaBusy || (detail > 1 && !("data-repeats" in props))) return;
    pressed.ariaBusy = "true";
    try {
      await act();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      pressed.dispatchEvent(new CustomEvent("refused", { detail: error.message, bubbles: true }));
    } finally {
      pressed.ariaBusy = null;
    }
  }
  /** @type {HTMLButtonElement} */
  const pressed = h("button", { type: "button", onclick, ...props }, label);
  return pressed;
}

/**
 * A small button whose face is a sign.
 * @param {string} sign
 * @param {string} label
 * @param {() => unknown} act
 * @param {Json} [props]
 */
export function tool(sign, label, act, props) {
  return button(sign, act, { class: "ep-quiet ep-tool", title: label, "aria-label": label, ...props });
}

/**
 * A label that tells a screen reader which of many it is for.
 * @param {string} label
 * @param {string} subject
 */
export function labelFor(label, subject) {
  return [label, h("span", { class: "ep-unseen" }, subject)];
}

/** One line for what just happened among the buttons inside `root`, with a way to take it back. */
export class Note {
  element = h("div", { class: "ep-outcome-note", role: "status" });

  /** @param {HTMLElement} root */
  constructor(root) {
    root.addEventListener("refused", (event) => {
      event.stopPropagation();
      this.refuse(/** @type {CustomEvent} */ (event).detail);
    });
  }

  /** @param {string} message */
  refuse(message) {
    this.element.replaceChildren(h("p", { class: "ep-fault" }, message));
  }

  /**
   * @param {string} message
   * @param {string} verb
   * @param {() => unknown} act
   */
  offer(message, verb, act) {
    const take = button(verb, async () => {
      await act();
      this.clear();
    });
    this.element.replaceChildren(h("p", {}, message), take);
  }

  clear() {
    this.element.replaceChildren();
  }
}
