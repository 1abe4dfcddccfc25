import { actorsOf, isDue } from "./aim.mjs";
import { gameOf } from "./game.mjs";

/** @import {View} from "./types.mjs" */

/** Where the rules have no turn order, the suggestion still goes round. Anyone who is called on cuts in. */
export class Rota {
  /** @type {View|null} */
  #before = null;
  /** @type {string|undefined} */
  #inLine;

  /**
   * @param {View} view Each one, as it is drawn.
   * @returns {string|undefined} Who is up now. Nobody, unless a question has just been settled.
   */
  next(view) {
    const [before, { endsGo }] = [this.#before, gameOf(view)];
    this.#before = view;
    if (!endsGo || !before?.pending || view.pending) return undefined;
    const { spy } = before.pending;
    if (view.actions.some((action) => action.command.type === "redo")) return spy; // it was undone
    const actors = actorsOf(view);
    if (endsGo(before)) this.#inLine = actors[(actors.indexOf(spy) + 1) % actors.length];
    return actors.find((id) => isDue(view, id)) ?? actors.find((id) => id === this.#inLine);
  }
}
