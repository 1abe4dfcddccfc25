import { Movable } from "./dom.mjs";

/** @import {Seat} from "./seat.mjs" */

/** An element that shows part of a table. Give it a `seat` before attaching it. */
export class SeatedElement extends Movable {
  /** @type {Seat} */
  seat = /** @type {any} */ (null);
  #attached = new AbortController();

  /** Aborts when the element leaves the page. */
  get signal() {
    return this.#attached.signal;
  }

  connectedCallback() {
    this.#attached = new AbortController();
    this.sit();
  }

  disconnectedCallback() {
    super.disconnectedCallback?.();
    this.#attached.abort();
  }

  /** Draw, and start listening. Runs each time the element is attached. */
  sit() {}

  /**
   * Listen to the seat for as long as the element is attached.
   * @param {string} type
   * @param {(detail: any) => void} listener
   */
  on(type, listener) {
    this.seat.on(type, listener, this.signal);
  }
}
