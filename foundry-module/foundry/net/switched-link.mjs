import { isRelayed } from "../../common-ui/link.mjs";

/** @import {Link} from "../../common-ui/link.mjs" */
/** @import {Json} from "../../common-ui/types.mjs" */

/**
 * Lets one seat move between a bridge of its own and the relay.
 * @implements {Link}
 */
export class SwitchedLink {
  #link;
  /** @type {(() => () => void)|null} */
  #listen = null;
  #stop = () => {};

  /** @param {Link} link */
  constructor(link) {
    this.#link = link;
  }

  /** @param {Link} link */
  use(link) {
    if (link === this.#link) return;
    this.#link = link;
    if (!this.#listen) return;
    this.#stop();
    this.#stop = this.#listen();
  }

  /** Whether the bridge is on someone else's computer. */
  get relayed() {
    return isRelayed(this.#link);
  }

  /** @type {Link["request"]} */
  request(method, path, body) {
    return this.#link.request(method, path, body);
  }

  /** @type {Link["listen"]} */
  listen(table, onMessage) {
    this.#listen = () => this.#link.listen(table, onMessage);
    this.#stop = this.#listen();
    return () => {
      this.#listen = null;
      this.#stop();
    };
  }
}
