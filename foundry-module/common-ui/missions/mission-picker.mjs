import { h, Movable, newId } from "../dom.mjs";
import { inputForm } from "../forms.mjs";
import { Refusal } from "../link.mjs";
import { t } from "../text.mjs";

/** @import {Child} from "../dom.mjs" */
/** @import {Link} from "../link.mjs" */
/** @import {Json} from "../types.mjs" */

/** @typedef {{name: string, title: string, pitch: string, game: string, game_title: string, spies: string[], scenes: number}} Cover */

/** The starters. One click makes a table with the spies and the briefing, and fires `table` with its id. */
export class MissionPicker extends Movable {
  /** @type {Link} */
  link = /** @type {any} */ (null);

  async connectedCallback() {
    const shelf = h("ul", { class: "ep-list ep-covers" });
    this.replaceChildren(h("h2", {}, t("mission.pick")), shelf);
    Object.assign(this, { role: "region", ariaLabel: t("mission.pick") });
    try {
      /** @type {{missions: Cover[]}} */
      const { missions } = await this.link.request("GET", "/api/missions");
      shelf.append(...missions.map((cover) => this.#cover(cover)));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      shelf.replaceWith(h("p", { class: "ep-fault", role: "alert" }, error.message));
    }
  }

  /** @param {Cover} cover */
  #cover(cover) {
    const straight = inputForm({
      inputs: [],
      submit: [t("mission.straight"), h("span", { class: "ep-unseen" }, cover.title)],
      onSubmit: () => this.#play(cover, true),
    });
    straight.querySelector("button")?.classList.remove("ep-primary");
    return coverOf(cover, () => this.#play(cover, false), straight);
  }

  /**
   * @param {Cover} cover
   * @param {boolean} fight
   */
  async #play(cover, fight) {
    this.dispatchEvent(
      new CustomEvent("table", { detail: await startMission(this.link, cover, fight), bubbles: true }),
    );
  }
}

/**
 * @param {Link} link
 * @param {Json} cover
 * @param {boolean} fight Skip the briefing: every starter opens on a fight.
 * @returns {Promise<string>} The id of a new table that plays it.
 */
export async function startMission(link, { name, game, title }, fight) {
  const { mission } = await link.request("GET", `/api/missions/${name}`);
  const { id } = await link.request("POST", "/api/tables", { game, name: title });
  for (const command of [{ type: "open_mission", mission }, ...(fight ? [{ type: "enter_scene" }] : [])])
    await link.request("POST", `/api/tables/${id}/commands`, { id: newId(), ...command });
  return id;
}

/**
 * @param {Cover} cover
 * @param {() => Promise<unknown>} play
 * @param {Child} [beside] More buttons.
 */
export function coverOf({ title, pitch, game_title: game, spies, scenes }, play, beside) {
  const size = spies.length === 1 ? t("mission.solo", { scenes }) : t("mission.team", { spies: spies.length, scenes });
  const submit = [t("mission.play"), h("span", { class: "ep-unseen" }, title)];
  return h(
    "li",
    { class: "ep-paper ep-box ep-cover" },
    h("p", { class: "ep-label" }, game),
    h("h3", {}, title),
    h("p", { class: "ep-prose" }, pitch),
    h("p", { class: "ep-muted" }, size),
    h("div", { class: "ep-row" }, inputForm({ inputs: [], submit, onSubmit: play }), beside),
  );
}

customElements.define("earpiece-mission-picker", MissionPicker);
