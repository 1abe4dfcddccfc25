import { h } from "../dom.mjs";
import { Refusal } from "../link.mjs";
import { tag } from "../pieces.mjs";
import { SeatedElement } from "../seated-element.mjs";
import { t } from "../text.mjs";
import { standing } from "./mission-element.mjs";

/** @import {Json} from "../types.mjs" */

const SETTLE_MS = 1500;
/** @type {Record<string, "good"|"warn"|"bad">} */
const TONES = { safe: "good", risky: "warn", dangerous: "bad", deadly: "bad" };

/** How a scene would go for the team as it stands. Each figure costs a second's work, so none is asked in mid-fight. */
export class Danger extends SeatedElement {
  scene = 1;
  /** The table's route to ask, for what is not a scene of the mission. */
  path = "";
  #team = "";
  #timer = 0;

  sit() {
    this.role = "status";
    this.on("view", () => {
      clearTimeout(this.#timer);
      if (!standing(this.seat.view?.enemies ?? {}).length)
        this.#timer = window.setTimeout(() => this.#ask(), SETTLE_MS);
    });
    this.#ask();
  }

  async #ask() {
    const team = JSON.stringify([this.seat.view?.spies, this.seat.view?.house_rules]);
    if (!this.isConnected || team === this.#team) return;
    this.#team = team;
    this.replaceChildren(h("span", { class: "ep-muted" }, t("mission.danger.working")));
    const path = this.path || `/mission/danger?scene=${this.scene}`;
    const shown = await this.seat.request("GET", path).then(figures, (error) => {
      if (!(error instanceof Refusal)) throw error;
      return [h("span", { class: "ep-muted" }, error.message)];
    });
    if (team === this.#team) this.replaceChildren(...shown);
  }
}

/** @param {Json} danger */
export function dangerTag({ level }) {
  return tag(t(`mission.danger.${level}`), TONES[level]);
}

/** @param {Json} danger */
function figures({ level, won, deaths, runs, figures }) {
  const percent = (/** @type {number} */ share) => Math.round(share * 100);
  const odds = { won: percent(won.value), low: percent(won.low), high: percent(won.high), runs };
  const means = Object.entries({ [t("mission.danger.deaths")]: deaths, ...figures });
  return [
    h("p", {}, dangerTag({ level }), " ", t("mission.danger.won", odds)),
    h("p", { class: "ep-muted" }, means.map(([name, { value }]) => `${name} ${value.toFixed(1)}`).join(" · ")),
  ];
}

customElements.define("earpiece-danger", Danger);
