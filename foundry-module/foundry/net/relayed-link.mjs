import { newId } from "../../common-ui/dom.mjs";
import { Refusal } from "../../common-ui/link.mjs";
import { t } from "../../common-ui/text.mjs";

/** @import {Link} from "../../common-ui/link.mjs" */
/** @import {Json} from "../../common-ui/types.mjs" */
/** @import {Channel, Sender} from "./channel.mjs" */
/** @import {RollCall} from "./roll-call.mjs" */

const PATIENCE_MS = 60_000; // transcribing on a slow machine; a GM who leaves is noticed much sooner
const HELLO_MS = 4000;

/**
 * The way to the bridge for everyone without one: through the leading GM tab.
 * @implements {Link}
 */
export class RelayedLink {
  relayed = true;
  #channel;
  #rollCall;
  /** @type {Map<string, (answer: Json) => void>} */
  #waiting = new Map();
  /** @type {{table: string, onMessage: (message: Json) => void}|null} */
  #listener = null;
  #term = "";
  #retry = 0;

  /**
   * @param {Channel} channel
   * @param {RollCall} rollCall
   */
  constructor(channel, rollCall) {
    this.#channel = channel;
    this.#rollCall = rollCall;
    channel.on("reply", (answer, { user }) => void (user.isGM && this.#waiting.get(answer.id)?.(answer)));
    channel.on("stream", (message, sender) => this.#hear(message, sender));
    channel.on("dropped", (_, { user }) => void (user.isGM && this.#subscribe()));
    rollCall.addEventListener("change", () => this.#follow());
    // Whatever was sent while our socket was down is gone.
    game.socket.on("connect", () => this.#restart());
  }

  /** @type {Link["request"]} */
  async request(method, path, body) {
    const leader = this.#leader;
    if (!leader) throw new Refusal("unreachable", absence());
    const id = newId();
    /** @type {PromiseWithResolvers<Json>} */
    const { promise, resolve } = Promise.withResolvers();
    const timer = setTimeout(() => resolve({ error: { code: "slow", message: t("foundry.relay.slow") } }), PATIENCE_MS);
    this.#waiting.set(id, resolve);
    this.#channel.send("request", { id, method, path, body }, [leader.user], leader.tab);
    const { reply, error } = await promise;
    clearTimeout(timer);
    this.#waiting.delete(id);
    if (error) throw new Refusal(error.code, error.message);
    return reply;
  }

  /** @type {Link["listen"]} */
  listen(table, onMessage) {
    this.#listener = { table, onMessage };
    queueMicrotask(() => this.#subscribe());
    return () => (this.#listener = null);
  }

  get #leader() {
    return this.#rollCall.leads ? null : this.#rollCall.leader;
  }

  #follow() {
    const term = this.#leader ? `${this.#leader.tab} ${this.#leader.live}` : "";
    if (term && term === this.#term) return;
    this.#term = term;
    // A stalled tab plays what it was sent when it wakes, so those requests have not failed.
    if (this.#rollCall.stalled) this.#subscribe();
    else this.#restart();
  }

  /** A command that is cut off here is sent again by its seat, under the same id. */
  #restart() {
    for (const settle of this.#waiting.values()) settle({ error: { code: "unreachable", message: absence() } });
    this.#subscribe();
  }

  #subscribe() {
    clearTimeout(this.#retry);
    if (!this.#listener) return;
    if (this.#leader) {
      this.#channel.send("listen", {}, [this.#leader.user], this.#leader.tab);
      this.#retry = window.setTimeout(() => this.#subscribe(), HELLO_MS);
    } else if (this.#rollCall.settled) {
      this.#listener.onMessage({ type: "down", code: "unreachable", message: absence() });
    }
  }

  /**
   * @param {Json} packet
   * @param {Sender} sender
   */
  #hear({ table, message }, { user, tab }) {
    if (!user.isGM || tab !== this.#leader?.tab || table !== this.#listener?.table) return;
    if (message.type === "hello") clearTimeout(this.#retry);
    this.#listener?.onMessage(message);
  }
}

function absence() {
  return game.users.activeGM ? t("foundry.down.bridge") : t("foundry.down.gm");
}
