import { newId } from "../../common-ui/dom.mjs";

/** @import {Json} from "../../common-ui/types.mjs" */
/** @typedef {{user: User.Stored, tab: string}} Sender The server vouches for `user`; `tab` is the sender's own word. */

const NAME = "module.earpiece";
// The server disconnects a client that sends over 1 MB. One character can take three bytes.
const PIECE = 250_000;
const MOST_PIECES = 32;

/** Messages of any size between the tabs of a world's users, over the module socket. */
export class Channel {
  tab = newId();
  /** @type {Map<string, (message: Json, sender: Sender) => void>} */
  #handlers = new Map();
  /** @type {Map<string, {id: string, pieces: string[]}>} One for each user, so that nobody can fill our memory. */
  #arriving = new Map();

  constructor() {
    game.socket.on(NAME, (/** @type {Json} */ packet, /** @type {string} */ userId) => this.#receive(packet, userId));
  }

  /**
   * @param {string} kind
   * @param {(message: Json, sender: Sender) => void} handler
   */
  on(kind, handler) {
    this.#handlers.set(kind, handler);
  }

  /**
   * @param {string} kind
   * @param {Json} message
   * @param {string[]} users
   * @param {string} [tab] Only this tab of theirs.
   * @param {string[]} [recipients] Whom the server is told to send it to. Only the self-test makes them differ.
   */
  send(kind, message, users, tab, recipients = users) {
    const text = JSON.stringify(message);
    const count = Math.ceil(text.length / PIECE);
    const envelope = { kind, from: this.tab, to: users, tab, id: newId(), count };
    for (let index = 0; index < count; index++) {
      const piece = text.slice(index * PIECE, (index + 1) * PIECE);
      game.socket.emit(NAME, { ...envelope, piece }, { recipients });
    }
  }

  /**
   * @param {Json} packet
   * @param {string} userId
   */
  #receive(packet, userId) {
    const user = game.users.get(userId);
    const handler = this.#handlers.get(packet?.kind);
    if (!user || !handler || !this.#isForUs(packet)) return;
    const message = objectIn(packet.count === 1 ? packet.piece : this.#assemble(packet, userId));
    if (message) handler(message, { user, tab: String(packet.from) });
  }

  /**
   * `recipients` is undocumented, so each packet names them too.
   * @param {Json} packet
   */
  #isForUs({ from, to, tab = this.tab }) {
    return from !== this.tab && tab === this.tab && Array.isArray(to) && to.includes(game.user.id);
  }

  /**
   * @param {Json} packet
   * @param {string} userId
   * @returns {string|null} The whole text, once its last piece is here.
   */
  #assemble({ id, count, piece }, userId) {
    if (!(count <= MOST_PIECES)) return null;
    const earlier = this.#arriving.get(userId);
    const pieces = earlier && earlier.id === id ? [...earlier.pieces, piece] : [piece];
    if (pieces.length < count) {
      this.#arriving.set(userId, { id, pieces });
      return null;
    }
    this.#arriving.delete(userId);
    return pieces.join("");
  }
}

/**
 * @param {string|null} text
 * @returns {Json|null}
 */
function objectIn(text) {
  try {
    const value = JSON.parse(text ?? "null");
    return typeof value === "object" ? value : null;
  } catch {
    return null;
  }
}
