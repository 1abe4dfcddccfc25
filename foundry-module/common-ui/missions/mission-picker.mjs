import { h, Movable, newId } from "../dom.mjs";
import { Refusal } from "../link.mjs";
import { t } from "../text.mjs";
import { button, labelFor } from "./buttons.mjs";
import { addressOf } from "./files.mjs";
import { Shelf } from "./shelf.mjs";

/** @import {Link} from "../link.mjs" */
/** @import {Json} from "../types.mjs" */
/** @import {Cover} from "./shelf.mjs" */

/** The shelf, away from any table. One click makes a table with the spies and the briefing, and fires `table`. */
export class MissionPicker extends Movable {
  /** @type {Link} */
  link = /** @type {any} */ (null);
  /** @type {Json|undefined} */
  listed;
  #attached = new AbortController();

  connectedCallback() {
    const { link, listed } = this;
    const enter = (/** @type {string} */ detail) =>
      this.dispatchEvent(new CustomEvent("table", { detail, bubbles: true }));
    const beside = (/** @type {Cover} */ cover) =>
      button(labelFor(t("mission.straight"), cover.title), () => startMission(link, cover, true).then(enter));
    const play = (/** @type {Json} */ mission) => tableFor(link, mission, false).then(enter);
    const shelf = new Shelf({ link, listed, play, beside }, h("h2", {}, t("mission.pick")));
    this.replaceChildren(shelf.element);
    Object.assign(this, { role: "region", ariaLabel: t("mission.pick") });
    shelf.watch((this.#attached = new AbortController()).signal);
  }

  disconnectedCallback() {
    super.disconnectedCallback?.();
    this.#attached.abort();
  }
}

/**
 * @param {Link} link
 * @param {Json} cover
 * @param {boolean} fight Skip the briefing, if it has spies: every starter opens on a fight.
 * @returns {Promise<string>} The id of a new table that plays it.
 */
export async function startMission(link, { name }, fight) {
  const { mission, mistakes } = await link.request("GET", addressOf(name));
  if (mistakes.length) throw new Refusal("malformed", mistakes[0].message);
  return tableFor(link, mission, fight && mission.spies?.length > 0);
}

/**
 * @param {Link} link
 * @param {Json} mission
 * @param {boolean} fight
 * @returns {Promise<string>}
 */
async function tableFor(link, mission, fight) {
  const { id } = await link.request("POST", "/api/tables", { game: mission.game, name: mission.title });
  for (const command of [{ type: "open_mission", mission }, ...(fight ? [{ type: "enter_scene" }] : [])])
    await link.request("POST", `/api/tables/${id}/commands`, { id: newId(), ...command });
  return id;
}

customElements.define("earpiece-mission-picker", MissionPicker);
