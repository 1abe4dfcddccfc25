import { h } from "../../foundry-module/common-ui/dom.mjs";
import { Refusal } from "../../foundry-module/common-ui/link.mjs";
import { t } from "../../foundry-module/common-ui/text.mjs";

/** @import {Link} from "../../foundry-module/common-ui/link.mjs" */

/**
 * @typedef {object} Status
 * @property {boolean} on
 * @property {string|null} url
 * @property {string} address
 * @property {number} port
 * @property {string} public_url
 * @property {{address: string, name: string, kind: string}[]} adapters The likeliest first.
 * @property {boolean} reached
 * @property {string[]} causes
 * @property {string} system
 */

/** The shared listener. While it is on, its button is in sight on every page of the GM's. Emits `change`. */
export class SharingSwitch extends EventTarget {
  /** @type {Status|null} */
  status = null;
  button = h("button", { class: "ep-sharing", hidden: true, onclick: () => this.stop() }, t("invite.stop"));
  #link;
  #asked = 0;

  /** @param {Link} link */
  constructor(link) {
    super();
    this.#link = link;
  }

  /** @param {{address: string, public_url?: string}} place */
  start(place) {
    return this.#ask("PUT", place);
  }

  /** If the bridge is out of reach the button stays, and the page says why. */
  stop() {
    return this.#ask("DELETE").catch(unlessRefusal);
  }

  refresh() {
    return this.#ask("GET").catch(unlessRefusal);
  }

  /**
   * @param {string} method
   * @param {object} [body]
   */
  async #ask(method, body) {
    const asked = ++this.#asked;
    /** @type {Status} */
    const status = await this.#link.request(method, "/api/sharing", body);
    if (method === "GET" && asked !== this.#asked) return;
    this.status = status;
    Object.assign(this.button, {
      hidden: !status.on,
      title: status.on ? t("invite.at", { url: `${status.url}` }) : "",
    });
    this.dispatchEvent(new Event("change"));
  }
}

/** @param {unknown} error */
function unlessRefusal(error) {
  if (!(error instanceof Refusal)) throw error;
}
