import { ID } from "../settings.mjs";

/** @import {Section} from "../../common-ui/game.mjs" */
/** @import {Json} from "../../common-ui/types.mjs" */

/** @typedef {"spy"|"enemy"} Side */
/** @typedef {{value: number, max: number}} Bar */

/**
 * A copy of what everyone may know of a character. `meter` is the game's second bar, such as GFY or Heat.
 * `sheet` holds what the character would join a new table with, and `record` what their sheet reads.
 * @typedef {{hp: Bar, meter: Bar, sheet: Json, record: {sections?: Section[], meter?: string}}} Stats
 */

export const SIDES = /** @type {const} */ ({ spy: "spies", enemy: "enemies" });
export const BARS = /** @type {const} */ (["hp", "meter"]);

/** @returns {Actor.SubType[]} One for each side of each game, as the manifest declares them. */
export function actorTypes() {
  const declared = Object.keys(game.modules.get(ID).documentTypes.Actor ?? {});
  return declared.map((type) => /** @type {Actor.SubType} */ (`${ID}.${type}`));
}

/**
 * @param {string} gameName
 * @param {Side} side
 */
export function typeOf(gameName, side) {
  return /** @type {Actor.SubType} */ (`${ID}.${gameName}-${side}`);
}

/**
 * @param {Actor.Implementation|null|undefined} actor
 * @returns {{game: string, side: Side}|null} Null for an actor that is not ours.
 */
export function kindOf(actor) {
  const [, game, side] = actor?.type.match(/^earpiece\.(.+)-(spy|enemy)$/) ?? [];
  return side === "spy" || side === "enemy" ? { game, side } : null;
}

/**
 * @param {Actor.Implementation} actor One of ours.
 * @returns {Stats}
 */
export function statsOf(actor) {
  return /** @type {Stats} */ (/** @type {unknown} */ (actor.system));
}
