import { actorsOf, isDue } from "./aim.mjs";
import { gameOf } from "./game.mjs";

/** @import {Entry, View} from "./types.mjs" */

/** Where the rules have no turn order, the suggestion still goes round. Anyone who is called on cuts in. */
export class Rota {
  /** @type {string|undefined} */
  #inLine;

  /**
   * @param {View} view
   * @param {Entry} entry What led to that view.
   * @returns {string|undefined} Who is up now. Nobody, unless a roll has just been settled.
   */
  next(view, { role, events }) {
    const { endsGo } = gameOf(view);
    const settled = events.findLast((event) => endsGo?.(event) !== undefined);
    if (role !== "play" || !settled || view.pending) return undefined;
    const actors = actorsOf(view);
    if (endsGo?.(settled)) this.#inLine = actors[(actors.indexOf(settled.spy) + 1) % actors.length];
    return actors.find((id) => isDue(view, id)) ?? actors.find((id) => id === this.#inLine);
  }
}
