import { newId } from "../dom.mjs";
import { isRelayed } from "../link.mjs";

/** @import {Seat} from "../seat.mjs" */

/** Of one person's windows on a table, only the one that was opened or touched last speaks. */
export class Loudspeaker {
  here = true;
  #window = newId();
  #seat;

  /** @param {Seat} seat */
  constructor(seat) {
    this.#seat = seat;
  }

  /** A second GM reaches the bridge through Foundry, from a room of their own. */
  get #place() {
    return isRelayed(this.#seat.link) ? "remote" : "bridge";
  }

  claim() {
    this.here = true;
    if (this.#seat.isScreen) return; // each shared screen speaks for its own room
    // If the bridge is out of reach, the claim is made again when it says hello.
    this.#seat.request("POST", "/loudspeaker", { window: this.#window, place: this.#place }).catch(() => {});
  }

  /** @param {{window: string, place: string}} claim */
  hear({ window, place }) {
    if (place === this.#place) this.here = window === this.#window;
  }
}
