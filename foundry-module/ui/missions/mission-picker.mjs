import { h, newId } from "../dom.mjs";
import { inputForm } from "../forms.mjs";
import { Refusal } from "../link.mjs";
import { t } from "../text.mjs";

/** @import {Child} from "../dom.mjs" */
/** @import {Link} from "../link.mjs" */

/** @typedef {{name: string, title: string, pitch: string, game: string, game_title: string, spies: string[], scenes: number}} Cover */

/** The starters. One click makes a table with the spies and the briefing, and fires `table` with its id. */
export class MissionPicker extends HTMLElement {
  /** @type {Link} */
  link = /** @type {any} */ (null);

  async connectedCallback() {
    const shelf = h("ul", { class: "ep-list ep-covers" });
    this.replaceChildren(h("h2", {}, t("mission.pick")), shelf);
    Object.assign(this, { role: "region", ariaLabel: t("mission.pick") });
    try {
      /** @type {{missions: Cover[]}} */
      const { missions } = await this.link.request("GET", "/api/missions");
      shelf.append(...missions.map((cover) => coverOf(cover, () => this.#play(cover))));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      shelf.replaceWith(h("p", { class: "ep-fault", role: "alert" }, error.message));
    }
  }

  /** @param {Cover} cover */
  async #play({ name, game, title }) {
    const { mission } = await this.link.request("GET", `/api/missions/${name}`);
    const { id } = await this.link.request("POST", "/api/tables", { game, name: title });
    await this.link.request("POST", `/api/tables/${id}/commands`, { id: newId(), type: "open_mission", mission });
    this.dispatchEvent(new CustomEvent("table", { detail: id, bubbles: true }));
  }
}

/**
 * @param {Cover} cover
 * @param {() => Promise<unknown>} play
 * @param {Child} [beside] More buttons.
 */
export function coverOf({ title, pitch, game_title: game, spies, scenes }, play, beside) {
  const size = spies.length === 1 ? t("mission.solo", { scenes }) : t("mission.team", { spies: spies.length, scenes });
  return h(
    "li",
    { class: "ep-paper ep-box ep-cover" },
    h("p", { class: "ep-label" }, game),
    h("h3", {}, title),
    h("p", { class: "ep-prose" }, pitch),
    h("p", { class: "ep-muted" }, size),
    inputForm({
      inputs: [],
      submit: [t("mission.play"), h("span", { class: "ep-unseen" }, title)],
      onSubmit: play,
      beside,
    }),
  );
}

customElements.define("earpiece-mission-picker", MissionPicker);
