import { h } from "../dom.mjs";
import { actionButton } from "../forms.mjs";
import { GameElement } from "../game.mjs";
import { part, patch } from "../patch.mjs";
import { portrait } from "../portraits.mjs";
import { t } from "../text.mjs";
import { campaignButton } from "./campaign.mjs";
import { wantedFile } from "./dossier.mjs";

/** @import {GameUI} from "../game.mjs" */
/** @import {Command, View} from "../types.mjs" */
/** @import {Wanted} from "./dossier.mjs" */

const IN_SIGHT = 3;

/** For the GM panel: the enemies who got away, each one click from coming back. */
export class AtLarge extends GameElement {
  #fetched = "";

  /** @type {(view: View, game: GameUI) => Promise<void>} */
  async draw(view, game) {
    const { seat } = this;
    const wanted = JSON.stringify([
      Object.keys(view.enemies),
      view.mission?.opened,
      seat.entries.findLast((one) => one.strikes.length)?.seq,
    ]);
    if (wanted === this.#fetched) return;
    this.#fetched = wanted;
    const reply = await seat.attempt(seat.request("GET", "/campaign/at-large"));
    if (wanted !== this.#fetched) return;
    if (!reply) this.#fetched = ""; // the next view tries again
    /** @type {{enemy: Wanted, command: Command}[]} */
    const loose = reply?.enemies ?? [];
    const files = () =>
      loose.map(({ enemy, command }) => {
        const label = t("campaign.bringBack", { name: enemy.name });
        const button = actionButton(seat, { label, command, inputs: [], group: "mission" });
        return wantedFile(enemy, (sitter, side) => portrait(sitter, side, game, seat), button);
      });
    this.className = "ep-campaign";
    patch(this, [
      view.mission && part("campaign", null, () => h("div", {}, campaignButton(seat))),
      loose.length > 0 && part("loose", loose, () => folded(files())),
    ]);
  }
}

/** @param {HTMLElement[]} files */
function folded(files) {
  const [first, rest] = [files.slice(0, IN_SIGHT), files.slice(IN_SIGHT)];
  const more = h("summary", {}, t("campaign.more", { count: rest.length }));
  return h(
    "section",
    {},
    h("h3", {}, t("campaign.atLarge")),
    h("div", { class: "ep-files" }, first),
    rest.length > 0 && h("details", {}, more, h("div", { class: "ep-files" }, rest)),
  );
}

customElements.define("earpiece-at-large", AtLarge);
