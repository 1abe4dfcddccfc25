import { ID } from "../settings.mjs";

/** @import {Json} from "../../common-ui/types.mjs" */

/** @typedef {"spy"|"enemy"} Side */
/** @typedef {{value: number, max: number}} Bar */

/**
 * A copy of what everyone may know of a character. `meter` is the game's second bar, such as GFY or Heat.
 * `sheet` holds what the character would join a new table with.
 * @typedef {{hp: Bar, meter: Bar, sheet: Json}} Stats
 */

export const SIDES = /** @type {const} */ ({ spy: "spies", enemy: "enemies" });
export const BARS = /** @type {const} */ (["hp", "meter"]);

// A new scene is unlit and uses token vision, so a player whose token cannot see in the dark sees nothing.
const SIGHT = 60;

const { fields } = foundry.data;

/** @extends {foundry.abstract.TypeDataModel<foundry.data.fields.DataSchema, Actor.Implementation>} */
class CharacterData extends foundry.abstract.TypeDataModel {
  static defineSchema() {
    return { hp: bar(1), meter: bar(0), sheet: new fields.ObjectField() };
  }
}

/** @returns {string[]} One for each side of each game, as the manifest declares them. */
export function actorTypes() {
  return Object.keys(game.modules.get(ID).documentTypes.Actor ?? {}).map((type) => `${ID}.${type}`);
}

export function registerModels() {
  // Foundry finds the bars in the schema. Listing them in `trackableAttributes` could hide a game system's own.
  for (const type of actorTypes()) Reflect.set(CONFIG.Actor.dataModels, type, CharacterData);
  Hooks.on("preCreateActor", dress);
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

/** @param {number} initial */
function bar(initial) {
  const count = () => new fields.NumberField({ required: true, nullable: false, integer: true, min: 0, initial });
  return new fields.SchemaField({ value: count(), max: count() });
}

/**
 * Give a new actor a token that is ready to drop. A copy or an import keeps its own.
 * @param {Actor.Implementation} actor
 * @param {Actor.CreateData} data
 */
function dress(actor, data) {
  const kind = kindOf(actor);
  if (!kind) return;
  const spy = kind.side === "spy";
  const prototypeToken = {
    actorLink: spy,
    appendNumber: !spy,
    sight: { enabled: spy, range: spy ? SIGHT : 0 },
    disposition: spy ? CONST.TOKEN_DISPOSITIONS.FRIENDLY : CONST.TOKEN_DISPOSITIONS.HOSTILE,
    displayName: CONST.TOKEN_DISPLAY_MODES.HOVER,
    displayBars: CONST.TOKEN_DISPLAY_MODES.ALWAYS,
    bar1: { attribute: "hp" },
    bar2: { attribute: "meter" },
  };
  actor.updateSource({ prototypeToken: { ...prototypeToken, ...data.prototypeToken } });
}
