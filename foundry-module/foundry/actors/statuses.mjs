import { ID } from "../settings.mjs";
import { addStatus } from "../versions.mjs";

/** @import {Character, Json} from "../../common-ui/types.mjs" */

const PREFIX = `${ID}-`;

/** @type {Map<string, string>} The condition behind each status that we have added. */
const conditions = new Map();

/**
 * @param {string} condition
 * @param {string} [picture] Among those that come with Foundry.
 * @returns {string} Its status.
 */
export function registerCondition(condition, picture = "aura") {
  const id = statusId(condition);
  if (conditions.has(id)) return id;
  // Foundry puts the name in tooltips, which are HTML.
  const words = condition.replace(/[<>&"_]/g, " ").trim() || id;
  addStatus({ id, name: words[0].toUpperCase() + words.slice(1), img: `icons/svg/${picture}.svg` });
  conditions.set(id, condition);
  return id;
}

/**
 * @param {Actor.Implementation} actor
 * @returns {string[]} The conditions that its statuses stand for.
 */
export function conditionsOf(actor) {
  return [...actor.statuses].flatMap((status) => conditions.get(status) ?? []);
}

/**
 * @param {Character} character
 * @returns {Set<string>}
 */
export function statusesOf({ defeated, conditions = [] }) {
  return new Set([...conditions.map(statusId), ...(defeated ? [defeatedStatus()] : [])]);
}

/** @param {string} status */
export function isOurs(status) {
  return status === defeatedStatus() || conditions.has(status);
}

export function defeatedStatus() {
  return CONFIG.specialStatusEffects.DEFEATED;
}

/**
 * @param {Character} character
 * @param {string} status One of ours.
 * @param {boolean} active
 * @returns {Json} The override that gives or takes it.
 */
export function statusChange(character, status, active) {
  if (status === defeatedStatus()) return { defeated: active };
  const others = (character.conditions ?? []).filter((/** @type {string} */ other) => statusId(other) !== status);
  return { conditions: active ? [...others, conditions.get(status)] : others };
}

/** @param {string} condition */
function statusId(condition) {
  return PREFIX + condition.replace(/\W/gu, (character) => `-${character.codePointAt(0)}-`);
}
