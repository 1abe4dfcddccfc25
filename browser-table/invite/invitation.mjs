import { h } from "../../foundry-module/common-ui/dom.mjs";
import { part, patch } from "../../foundry-module/common-ui/patch.mjs";
import { SeatedElement } from "../../foundry-module/common-ui/seated-element.mjs";
import { t } from "../../foundry-module/common-ui/text.mjs";
import { copyButton } from "../copying.mjs";
import { causes, places } from "./places.mjs";
import { knockRows, seatRows } from "./roll.mjs";

/** @import {SharingSwitch, Status} from "./sharing.mjs" */
/** @typedef {{link: string, qr: string}} Way */

const LOOK_MS = 2000;
const OVERDUE_MS = 30_000;

/** The QR code, who has come, and the shared screen. */
export class Invitation extends SeatedElement {
  /** @type {SharingSwitch} */
  sharing = /** @type {any} */ (null);
  /** @type {{invitation: Way, screen: Way, url: string|null, since: number}|undefined} */
  #ways;
  #roll = h("div", { class: "ep-stack" });
  #help = h("div", { class: "ep-stack" });
  #fault = h("p", { class: "ep-fault", role: "alert" });

  sit() {
    const { sharing, signal } = this;
    const follow = () => (sharing.status?.url === this.#ways?.url ? this.#draw() : this.#fetch());
    sharing.addEventListener("change", follow, { signal });
    for (const type of ["roll", "view"]) this.on(type, () => this.#draw());
    this.on("refusal", ({ message }) => (this.#fault.textContent = message));
    const looking = setInterval(() => sharing.refresh(), LOOK_MS);
    signal.addEventListener("abort", () => clearInterval(looking));
    sharing.refresh();
  }

  /** @param {string} [renewed] The way in whose old link must stop working. */
  async #fetch(renewed) {
    const { seat } = this;
    const url = this.sharing.status?.url ?? null;
    const fetched = async () => {
      if (renewed) await seat.request("DELETE", renewed);
      const [invitation, screen] = await Promise.all(["/invitation", "/screen"].map((to) => seat.request("PUT", to)));
      this.#ways = { invitation, screen, url, since: Date.now() };
      this.#fault.textContent = "";
    };
    await seat.attempt(fetched());
    this.#draw();
  }

  #draw() {
    const { seat, sharing } = this;
    const [{ status }, ways] = [sharing, this.#ways];
    const fault = part("fault", null, () => this.#fault);
    if (!status || !ways) return patch(this, [fault]);
    const guests = [...knockRows(seat), ...seatRows(seat)];
    const nobody = part("nobody", null, () => h("p", { class: "ep-empty" }, t("invite.nobody")));
    patch(this.#roll, guests.length ? guests : status.on ? [nobody] : []);
    const choices = part("places", [status.url, status.port, status.adapters], () => places(sharing, status));
    patch(this.#help, status.on ? [part("causes", [status.causes, status.url], () => causes(status)), choices] : []);
    const overdue = !status.reached && Date.now() - ways.since > OVERDUE_MS;
    const stuck = overdue || status.causes[0] === "loopback";
    const help = () =>
      h("details", { open: overdue }, h("summary", {}, t(stuck ? "invite.stuck" : "invite.help")), this.#help);
    patch(this, [
      fault,
      ...(status.on
        ? [
            part("code", [ways.invitation, status.port], () => this.#code(ways.invitation, status)),
            part("help", [overdue, stuck], help),
          ]
        : [{ ...choices, key: "off" }, part("roll", null, () => h("div", {}, this.#roll))]),
      part("screen", [ways.screen.link, seat.roll?.screens], () => this.#screen(ways.screen, status)),
    ]);
  }

  /**
   * @param {Way} way
   * @param {Status} status
   */
  #code({ link, qr }, { public_url: tunnel, address, port }) {
    const renew = h("button", { title: t("invite.renewAbout"), onclick: () => this.#fetch("/invitation") });
    renew.append(t("invite.renew"));
    return h(
      "div",
      { class: "ep-halves" },
      h(
        "div",
        { class: "ep-stack ep-code" },
        h("img", { src: qr, alt: t("invite.qr") }),
        h("input", { readOnly: true, value: link, "aria-label": t("invite.link") }),
        h("div", { class: "ep-row" }, copyButton(link), renew),
      ),
      h(
        "div",
        { class: "ep-guests" },
        h("p", {}, t("invite.scan"), " ", tunnel && t("invite.tunnel", { address, port })),
        this.#roll,
        h("button", { class: "ep-sharing", onclick: () => this.sharing.stop() }, t("invite.stop")),
      ),
    );
  }

  /**
   * @param {Way} way
   * @param {Status} status
   */
  #screen({ link }, { on }) {
    const { pathname, hash } = new URL(link);
    const showing = Boolean(this.seat.roll?.screens);
    return h(
      "div",
      { class: "ep-guest ep-box", "data-connected": showing },
      h(
        "p",
        {},
        h("b", {}, t("screen.title")),
        h("small", { class: "ep-muted" }, t(showing ? "screen.showing" : "screen.about")),
      ),
      h("a", { href: pathname + hash, target: "_blank", rel: "noopener" }, t("screen.open")),
      on && copyButton(link),
      h("button", { class: "ep-quiet", onclick: () => this.#fetch("/screen") }, t("screen.renew")),
    );
  }
}

customElements.define("earpiece-invitation", Invitation);
