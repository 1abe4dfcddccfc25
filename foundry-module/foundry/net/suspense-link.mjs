import { isRelayed } from "../../common-ui/link.mjs";
import { landed } from "../chat/dice.mjs";

/** @import {Link} from "../../common-ui/link.mjs" */

const TELLING = new Set(["hello", "entry", "view", "line", "retired", "down"]);

/**
 * Holds results back while Dice So Nice rolls, so that no bar, button or voice can give one away.
 * @implements {Link}
 */
export class SuspenseLink {
  #link;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {Link} link */
  constructor(link) {
    this.#link = link;
  }

  /** Whether the bridge is on someone else's computer. */
  get relayed() {
    return isRelayed(this.#link);
  }

  /** @type {Link["request"]} */
  async request(method, path, body) {
    const reply = await this.#link.request(method, path, body);
    if (game.dice3d && reply.events) await Promise.all([landed(reply), this.#queue]);
    return reply;
  }

  /** @type {Link["listen"]} */
  listen(table, onMessage) {
    return this.#link.listen(table, (message) => {
      if (!game.dice3d || !TELLING.has(message.type)) return onMessage(message);
      const rolling = message.type === "entry" && landed(message.entry);
      this.#queue = Promise.all([this.#queue, rolling])
        .then(() => onMessage(message))
        .catch(reportError);
    });
  }
}
