import { openDialog } from "../../foundry-module/common-ui/dialog.mjs";
import { h } from "../../foundry-module/common-ui/dom.mjs";
import { patch } from "../../foundry-module/common-ui/patch.mjs";
import { SeatedElement } from "../../foundry-module/common-ui/seated-element.mjs";
import { t } from "../../foundry-module/common-ui/text.mjs";
import "./invitation.mjs";
import { knockRows } from "./roll.mjs";

/** The GM's way to invite players, and whoever is knocking. */
export class Door extends SeatedElement {
  /** @type {import("./sharing.mjs").SharingSwitch} */
  sharing = /** @type {any} */ (null);
  #screened = false;

  sit() {
    const { seat, sharing } = this;
    const open = () => {
      const dialog = openDialog(t("invite.title"), () => h("earpiece-invitation", { seat, sharing }));
      dialog.classList.add("ep-inviting");
      dialog.addEventListener("close", () => (knocks.hidden = false));
      knocks.hidden = true; // the sheet has its own
    };
    const button = h("button", { onclick: open });
    const knocks = h("div", { class: "ep-knocks", role: "status" });
    const draw = () => {
      const { seats = [], screens = 0 } = seat.roll ?? {};
      const here = seats.filter(({ connected }) => connected).length;
      button.textContent = seats.length ? t("invite.count", { here, all: seats.length }) : t("invite.title");
      patch(knocks, knockRows(seat));
      seat.players = seats.length ? Object.fromEntries(seats.map(({ player }) => [player, player])) : undefined;
      // In one room only the shared screen speaks. The GM's Mute button overrules that.
      if (this.#screened !== screens > 0) seat.mute((this.#screened = screens > 0) || undefined);
    };
    this.replaceChildren(button, sharing.button, knocks);
    this.on("roll", draw);
    this.on("hello", () => sharing.refresh());
    draw();
  }
}

customElements.define("earpiece-door", Door);
