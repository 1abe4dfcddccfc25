import { Refusal } from "../../common-ui/link.mjs";
import { t } from "../../common-ui/text.mjs";
import { actorBehind } from "../actors/figures.mjs";

/** @import {BridgeLink} from "../../common-ui/link.mjs" */
/** @import {Json} from "../../common-ui/types.mjs" */
/** @import {Channel, Sender} from "./channel.mjs" */

const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"];
const BASE = "http://relay.invalid";

/** The leading GM tab's side of the module socket: it asks the bridge on behalf of whoever the server says sent. */
export class Relay {
  #channel;
  /** @type {{bridge: BridgeLink, table: string}|null} */
  #serving = null;
  /** @type {Map<string, () => void>} How to stop each user's stream. Their tabs share it. */
  #streams = new Map();

  /** @param {Channel} channel */
  constructor(channel) {
    this.#channel = channel;
    channel.on("request", (message, sender) => this.#answer(message, sender));
    channel.on("listen", (_, { user }) => this.#stream(user));
    Hooks.on("userConnected", (user, connected) => void (connected || this.#drop(String(user.id))));
  }

  /** @param {{bridge: BridgeLink, table: string}|null} serving Null while this tab has no live bridge. */
  serve(serving) {
    this.#serving = serving;
    for (const stop of this.#streams.values()) stop();
    this.#streams.clear();
  }

  /**
   * @param {Json} request
   * @param {Sender} sender
   */
  async #answer({ id, method, path, body }, { user, tab }) {
    let answer;
    try {
      if (!this.#serving) throw new Refusal("unreachable", t("foundry.down.bridge"));
      const allowed = METHODS.includes(method) && allowedPath(method, path, this.#serving.table);
      if (!allowed) throw new Refusal("not_yours", t("foundry.relay.refused"));
      if (claimsAnothersActor(user, body)) throw new Refusal("not_yours", t("foundry.relay.notYourActor"));
      answer = { reply: await linkFor(user, this.#serving.bridge).request(method, allowed, body) };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      answer = { error: { code: error.code, message: error.message } };
    }
    this.#channel.send("reply", { id, ...answer }, [user.id], tab);
  }

  /** @param {User.Stored} user */
  #stream(user) {
    if (!this.#serving) return;
    const { bridge, table } = this.#serving;
    this.#streams.get(user.id)?.();
    const forward = (/** @type {Json} */ message) => this.#channel.send("stream", { table, message }, [user.id]);
    this.#streams.set(user.id, linkFor(user, bridge).listen(table, forward));
  }

  /**
   * Foundry speaks of users, not tabs. One of theirs that is still there must know to ask again.
   * @param {string} userId
   */
  #drop(userId) {
    this.#streams.get(userId)?.();
    if (this.#streams.delete(userId)) this.#channel.send("dropped", {}, [userId]);
  }
}

/**
 * Whoever plays a spy is given its actor, and the bridge cannot know whose that was.
 * @param {User.Stored} user
 * @param {Json|undefined} body
 */
function claimsAnothersActor(user, body) {
  const claimed = body?.type === "add_spy" ? [body.spy, body.actor].map(actorBehind) : [];
  return claimed.some((actor) => actor && !actor.testUserPermission(user, "OWNER"));
}

/**
 * @param {User.Stored} user
 * @param {BridgeLink} bridge
 */
function linkFor(user, bridge) {
  return user.isGM ? bridge : bridge.as(user.id);
}

/**
 * The path as the browser would resolve it, `..` and all, if that is one of this table's.
 * @param {string} method
 * @param {unknown} path
 * @param {string} table
 */
function allowedPath(method, path, table) {
  const url = typeof path === "string" ? URL.parse(path, BASE) : null;
  if (url?.origin !== BASE) return null;
  const home = `/api/tables/${encodeURIComponent(table)}`;
  const reading = method === "GET" && [home, "/api/games"].includes(url.pathname);
  return reading || url.pathname.startsWith(`${home}/`) ? url.pathname + url.search : null;
}
