import { t } from "./text.mjs";

/** @import {Json} from "./types.mjs" */

/**
 * A way to the bridge: direct, or relayed by the GM's Foundry. Everything that passes is JSON.
 * @typedef {object} Link
 * @property {(method: string, path: string, body?: Json) => Promise<any>} request Rejects with a Refusal.
 * @property {(table: string, onMessage: (message: Json) => void) => () => void} listen
 *   Passes on the table's stream until stopped. Each connection starts with `hello`; each loss sends `down`.
 */

const RETRY_MS = 1000;
const CHECK_MS = 15_000;
const ANSWER_MS = 4000;

/** The bridge said no, or (code `unreachable`) said nothing. The message is fit to show a player. */
export class Refusal extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** @implements {Link} */
export class BridgeLink {
  #url;
  #token;
  #player;

  /**
   * @param {string} url The bridge's origin.
   * @param {string} token
   * @param {string|null} [player] Makes every request this player's.
   */
  constructor(url, token, player = null) {
    this.#url = url;
    this.#token = token;
    this.#player = player;
  }

  /**
   * @param {string} code The link that the bridge prints.
   * @returns {{url: string, token: string}|null}
   */
  static parse(code) {
    const link = URL.parse(code.trim());
    const token = new URLSearchParams(link?.hash.slice(1)).get("token");
    return link && token ? { url: link.origin, token } : null;
  }

  /** @param {string} player */
  as(player) {
    return new BridgeLink(this.#url, this.#token, player);
  }

  /** @type {Link["request"]} */
  async request(method, path, body) {
    const headers = { Authorization: `Bearer ${this.#token}`, "Content-Type": "application/json" };
    let reply;
    try {
      reply = await (await fetch(this.#address(path), { method, headers, body: JSON.stringify(body) })).json();
    } catch {
      throw new Refusal("unreachable", t("link.unreachable"));
    }
    if (reply.error?.code) throw new Refusal(reply.error.code, reply.error.message);
    return reply;
  }

  /** @type {Link["listen"]} */
  listen(table, onMessage) {
    const path = `/api/tables/${encodeURIComponent(table)}`;
    const hex = Array.from(new TextEncoder().encode(this.#token), (byte) => byte.toString(16).padStart(2, "0"));
    const protocols = ["earpiece", `token.${hex.join("")}`];
    const stopped = new AbortController();
    const { signal } = stopped;
    /** @type {WebSocket} */
    let socket;
    let [heard, answerDue] = [false, 0];

    const connect = () => {
      hangUp();
      const own = (socket = new WebSocket(this.#address(`${path}/stream`).replace("http", "ws"), protocols));
      own.onmessage = ({ data }) => {
        heard = true;
        const message = JSON.parse(data);
        if (message.type !== "pong") onMessage(message);
      };
      own.onclose = async () => {
        // A WebSocket never says why it failed. A plain request does.
        const cause = await this.request("GET", path).then(
          () => null,
          (refusal) => refusal,
        );
        const wanted = () => socket === own && !signal.aborted;
        if (cause && wanted()) onMessage({ type: "down", code: cause.code, message: cause.message });
        setTimeout(() => wanted() && connect(), RETRY_MS);
      };
    };
    const hangUp = () => {
      clearTimeout(answerDue);
      if (socket) Object.assign(socket, { onmessage: null, onclose: null }).close();
    };
    // After a sleep or a change of network, a connection can look open and be dead.
    const check = () => {
      heard = false;
      if (socket.readyState === WebSocket.OPEN) socket.send("ping");
      clearTimeout(answerDue);
      answerDue = window.setTimeout(() => {
        if (heard) return;
        if (socket.readyState === WebSocket.CONNECTING) {
          onMessage({ type: "down", code: "unreachable", message: t("link.unreachable") });
        }
        if (!signal.aborted) connect();
      }, ANSWER_MS);
    };
    const checking = setInterval(check, CHECK_MS);
    document.addEventListener("visibilitychange", () => document.hidden || check(), { signal });
    addEventListener("online", check, { signal });
    connect();
    return () => {
      stopped.abort();
      clearInterval(checking);
      hangUp();
    };
  }

  /** @param {string} path */
  #address(path) {
    const address = new URL(this.#url + path);
    if (this.#player !== null) address.searchParams.set("as", this.#player);
    return address.href;
  }
}

/**
 * @param {Link} link
 * @returns {boolean} Whether it goes through another user's Foundry, and so reaches only this table.
 */
export function isRelayed(link) {
  return "relayed" in link && Boolean(link.relayed);
}
