// From an invitation to a seat: give a name, and wait for the GM.

import { h } from "../foundry-module/common-ui/dom.mjs";
import { inputForm } from "../foundry-module/common-ui/forms.mjs";
import { BridgeLink, Refusal } from "../foundry-module/common-ui/link.mjs";
import { t } from "../foundry-module/common-ui/text.mjs";
import { memo } from "./branding.mjs";

/** @typedef {{token?: string, name?: string, muted: boolean}} Kept */

const ASK_MS = 700;

/** What this browser remembers of its place at one table. */
export class Keys {
  #shelf = location.pathname === "/screen" ? "earpiece.screen" : "earpiece.seat";

  /** @param {string|null} table By default, the last one: the bare address is enough to come back. */
  constructor(table) {
    this.table = table ?? localStorage.getItem(this.#shelf) ?? "";
    this.path = `/api/tables/${encodeURIComponent(this.table)}`;
  }

  /** @returns {Kept} Whoever comes by the local network is in the room, where one voice is enough. */
  get kept() {
    const stored = localStorage.getItem(`${this.#shelf}.${this.table}`);
    return { muted: location.protocol === "http:", ...JSON.parse(stored ?? "{}") };
  }

  get link() {
    return new BridgeLink(location.origin, encodeURIComponent(this.kept.token ?? ""));
  }

  /** @param {Partial<Kept>} changes */
  keep(changes) {
    localStorage.setItem(`${this.#shelf}.${this.table}`, JSON.stringify({ ...this.kept, ...changes }));
    localStorage.setItem(this.#shelf, this.table);
  }

  /** @returns {Promise<"waiting"|"player"|"screen"|null>} */
  async role() {
    if (!this.kept.token) return null;
    try {
      return (await this.link.request("GET", `${this.path}/seat`)).role;
    } catch (error) {
      if (error instanceof Refusal && error.code === "no_token") return null;
      throw error;
    }
  }
}

/**
 * @param {Keys} keys
 * @param {BridgeLink} invitation
 * @param {() => void} done
 */
export function knockForm(keys, invitation, done) {
  const { token, name, muted } = keys.kept;
  const form = inputForm({
    inputs: [
      { name: "name", kind: "text", label: t("guest.name"), required: true, max: 40, default: name },
      { name: "room", kind: "flag", label: t("guest.inTheRoom"), default: muted },
    ],
    submit: t("guest.knock"),
    async onSubmit({ name = "", room }) {
      const { token } = await invitation.request("POST", `${keys.path}/knocks`, { name }).catch((error) => {
        throw error.code === "no_token" ? new Refusal(error.code, t("guest.stale")) : error;
      });
      keys.keep({ token, name, muted: room });
      done();
    },
  });
  requestAnimationFrame(() => form.querySelector("input")?.focus());
  return memo("guest.invited", token && h("p", { role: "alert" }, t("guest.again")), form);
}

/**
 * @param {Keys} keys
 * @param {{signal: AbortSignal, again: () => void}} visit
 */
export function waitingRoom(keys, { signal, again }) {
  const ask = async () => {
    const role = await keys.role().catch(() => null);
    if (signal.aborted) return;
    if (role === "waiting") setTimeout(ask, ASK_MS);
    else again();
  };
  setTimeout(ask, ASK_MS);
  return memo("guest.waiting", h("p", { role: "status" }, t("guest.waiting.cure", { name: keys.kept.name ?? "" })));
}
