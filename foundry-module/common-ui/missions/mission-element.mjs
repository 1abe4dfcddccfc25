import { firstClick, h } from "../dom.mjs";
import { actionButton } from "../forms.mjs";
import { GameElement } from "../game.mjs";
import { Refusal } from "../link.mjs";
import { t } from "../text.mjs";

/** @import {Seat} from "../seat.mjs" */
/** @import {Action, Json, View} from "../types.mjs" */

/** An element that needs the mission's text, which is too long to travel with every view. */
export class MissionElement extends GameElement {
  /** @type {Json|null} What this viewer may know. */
  mission = null;
  #fetched = "";
  /** @type {Promise<Json|null>} */
  #fetching = Promise.resolve(null);

  async redraw() {
    const { view } = this.seat;
    if (!view) return;
    const wanted = JSON.stringify([view.mission, standing(view.spies)]);
    if (wanted !== this.#fetched) {
      this.#fetched = wanted;
      this.#fetching = view.mission ? this.#fetch() : Promise.resolve(null);
    }
    const mission = await this.#fetching;
    if (view !== this.seat.view) return;
    this.mission = mission;
    await super.redraw();
  }

  async #fetch() {
    try {
      return await this.seat.request("GET", "/mission");
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#fetched = ""; // the next view tries again
      return null;
    }
  }
}

/** @param {View["spies"]} side */
export function standing(side) {
  return Object.keys(side).filter((id) => !side[id].defeated && !side[id].away && !side[id].hidden);
}

/**
 * @param {View} view
 * @param {string} type
 * @returns {Action[]}
 */
export function steps(view, type) {
  return view.actions.filter(({ command }) => command.type === type);
}

/**
 * @param {Seat} seat
 * @param {Action} action
 * @param {boolean} [primary]
 */
export function stepButton(seat, { cost, ...action }, primary = false) {
  return actionButton(seat, { ...action, label: cost ? `${action.label}: ${cost}` : action.label }, { primary });
}

/**
 * @param {string} [text]
 * @param {string|RegExp} [gap] What ends a paragraph.
 */
export function paragraphs(text = "", gap = /\n\s*\n/) {
  return text
    .split(gap)
    .filter((line) => line.trim())
    .map((line) => h("p", {}, line));
}

/**
 * @param {Seat} seat
 * @param {string} text
 */
export function readAloudButton(seat, text) {
  const read = firstClick(() => seat.attempt(seat.request("POST", "/read-aloud", { text })));
  return h("button", { type: "button", onclick: read }, t("mission.readAloud"));
}
