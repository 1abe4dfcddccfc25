import { t } from "../../common-ui/text.mjs";
import { ID } from "../settings.mjs";
import { addStatus } from "../versions.mjs";

/** @import {Character, Json, View} from "../../common-ui/types.mjs" */

const PREFIX = `${ID}-`;
/** @type {Record<string, string>} Among the pictures that come with Foundry. */
const PICTURES = {
  bleeding: "blood",
  wounded: "degen",
  stunned: "daze",
  knocked_down: "falling",
  disarmed: "downgrade",
  overwhelmed: "terror",
};

/** @type {Map<string, string>} The condition behind each status that we have added. */
const conditions = new Map();

/**
 * Give every condition in play, the table's own too, a status icon.
 * @param {View} view
 */
export function registerStatuses(view) {
  const characters = [...Object.values(view.spies), ...Object.values(view.enemies)].filter((who) => who.conditions);
  if (!characters.length) return;
  [...Object.keys(PICTURES), ...characters.flatMap((who) => who.conditions)].forEach(registerCondition);
}

/**
 * @param {string} condition
 * @returns {string} Its status.
 */
export function registerCondition(condition) {
  const id = statusId(condition);
  if (conditions.has(id)) return id;
  conditions.set(id, condition);
  const known = Object.hasOwn(PICTURES, condition);
  // Foundry puts the name in tooltips, which are HTML.
  const name = known ? t(`foundry.conditions.${condition}`) : condition.replace(/[<>&"]/g, " ").trim() || id;
  addStatus({ id, name, img: `icons/svg/${known ? PICTURES[condition] : "aura"}.svg` });
  return id;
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
