import { h } from "./dom.mjs";
import { openAction } from "./forms.mjs";
import { newDayOffer } from "./new-day.mjs";
import { part, patch } from "./patch.mjs";
import { SeatedElement } from "./seated-element.mjs";
import { t } from "./text.mjs";

const REFUSAL_MS = 8000;

/** What a page without a host must say for itself: a refusal, a lost bridge, a new day. */
export class Notices extends SeatedElement {
  #refusal = "";
  #timer = 0;
  #declined = false;

  sit() {
    for (const type of ["hello", "down"]) this.on(type, () => this.#draw());
    this.on("entry", () => {
      this.#declined = true; // play has gone on
      this.#refuse("");
    });
    this.on("refusal", ({ message }) => this.#refuse(message));
    this.#draw();
  }

  /** @param {string} message */
  #refuse(message) {
    this.#refusal = message;
    clearTimeout(this.#timer);
    if (message) this.#timer = window.setTimeout(() => this.#refuse(""), REFUSAL_MS);
    this.#draw();
  }

  #draw() {
    const { down } = this.seat;
    const lost = down?.code === "unreachable" && !this.seat.isGM ? t("guest.down") : down?.message;
    const offer = !this.#declined && newDayOffer(this.seat);
    const alert = (/** @type {string} */ text) => h("p", { class: "ep-notice", role: "alert" }, text);
    const decline = () => {
      this.#declined = true;
      this.#draw();
    };
    patch(this, [
      down && part("down", down, () => alert(`${lost} ${t("notices.reconnecting")}`)),
      !down && this.#refusal !== "" && part("refusal", this.#refusal, () => alert(this.#refusal)),
      offer &&
        part("new-day", offer, () =>
          h(
            "div",
            { class: "ep-notice ep-paper ep-row", role: "status" },
            h("p", {}, t("notices.newDay")),
            h("button", { class: "ep-primary", onclick: () => openAction(this.seat, offer) }, offer.label),
            h("button", { onclick: decline }, t("notices.carryOn")),
          ),
        ),
    ]);
  }
}

customElements.define("earpiece-notices", Notices);
