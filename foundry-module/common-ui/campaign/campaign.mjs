import { openDialog } from "../dialog.mjs";
import { firstClick, h } from "../dom.mjs";
import { GameElement } from "../game.mjs";
import "../missions/debrief.mjs";
import { part, patch } from "../patch.mjs";
import { portrait } from "../portraits.mjs";
import { t } from "../text.mjs";
import { chapter, IN_SIGHT, missionFold, spyFile, wantedFile } from "./dossier.mjs";

/** @import {GameUI} from "../game.mjs" */
/** @import {Seat} from "../seat.mjs" */
/** @import {View} from "../types.mjs" */
/** @import {Campaign, Mission, Painter} from "./dossier.mjs" */

/**
 * @param {Seat} seat
 * @param {boolean} [quiet]
 */
export function campaignButton(seat, quiet = false) {
  const open = () => openDialog(t("campaign.title"), () => h("earpiece-campaign", { seat }));
  return (
    !seat.isScreen &&
    h("button", { type: "button", class: quiet ? "ep-quiet" : null, onclick: open }, t("campaign.title"))
  );
}

/** Every mission's debrief, each spy's record and the enemies at large. It holds no secret, even for the GM. */
export class CampaignFiles extends GameElement {
  sit() {
    this.className = "ep-campaign";
  }

  /** @type {(view: View, game: GameUI) => Promise<void>} */
  async draw(view, game) {
    const { seat } = this;
    /** @type {Campaign|null} */
    const campaign = await seat.attempt(seat.request("GET", "/campaign"));
    if (!campaign || view !== seat.view) return;
    const { missions, spies, at_large: loose } = campaign;
    /** @type {Painter} */
    const paint = (sitter, side) => portrait(sitter, side, game, seat);
    if (!missions.length && !spies.length) {
      return patch(this, [part("empty", null, () => h("p", { class: "ep-empty" }, t("campaign.empty")))]);
    }
    patch(this, [
      part("buttons", null, () => this.#buttons(game)),
      part("missions", missions, () => chapter("missions", this.#folds(missions), "ep-folds")),
      part("spies", [spies, missions], () =>
        chapter(
          "spies",
          spies.map((spy) => spyFile(spy, missions, paint)),
        ),
      ),
      part("loose", loose, () =>
        chapter(
          "atLarge",
          loose.map((enemy) => wantedFile(enemy, paint)),
        ),
      ),
    ]);
  }

  /** @param {GameUI} game */
  #buttons(game) {
    const { seat } = this;
    const share = async () => (await import("./page.mjs")).sharePage(seat, game);
    const tell = async () => {
      const { text } = await seat.request("GET", "/campaign/previously");
      if (text) await seat.request("POST", "/read-aloud", { text });
      this.closest("dialog")?.close();
    };
    /** @type {(label: string, act: () => Promise<void>) => HTMLElement} */
    const button = (label, act) => {
      const onclick = firstClick(() => seat.attempt(act()));
      return h("button", { type: "button", onclick }, t(label));
    };
    return h(
      "div",
      { class: "ep-row" },
      seat.isGM && button("campaign.previously", tell),
      button("campaign.share", share),
    );
  }

  /**
   * The latest first, and a long campaign's early days under one more fold.
   * @param {Mission[]} missions
   */
  #folds(missions) {
    const folds = missions.map((mission) => this.#fold(mission)).reverse();
    const early = folds.splice(IN_SIGHT);
    const more = h("summary", {}, h("b", {}, t("campaign.more", { count: early.length })));
    return early.length ? [...folds, h("details", {}, more, h("div", { class: "ep-folds" }, early))] : folds;
  }

  /**
   * Its debrief is fetched when it is unfolded.
   * @param {Mission} mission
   */
  #fold(mission) {
    const debrief = h("earpiece-debrief", { seat: this.seat, number: mission.number });
    const fold = missionFold(mission, null);
    fold.ontoggle = () => (fold.open ? fold.append(debrief) : debrief.remove());
    return fold;
  }
}

customElements.define("earpiece-campaign", CampaignFiles);
