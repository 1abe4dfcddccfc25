// The table's state, written onto actors and tokens. Each step writes only what differs, so repeating it is free.
import { gameOf } from "../../common-ui/game.mjs";
import { hpMeter } from "../../common-ui/pieces.mjs";
import { ID } from "../settings.mjs";
import { differences, pick, sheetFields, tableName } from "./facts.mjs";
import { BARS, SIDES, statsOf } from "./model.mjs";
import { defeatedStatus, isOurs, statusesOf } from "./statuses.mjs";

/** @import {Character, Json, View} from "../../common-ui/types.mjs" */
/** @import {Rulebook} from "../connection.mjs" */
/** @import {Figure} from "./figures.mjs" */
/** @import {Side} from "./model.mjs" */

/** @type {object} Marks our own writes, so that none comes back as a command. */
export const MIRRORED = { earpieceMirror: true };

/** @type {Set<string>} Toggling a status takes no options to mark, so we note the ones under way. */
const toggling = new Set();

/**
 * @param {Figure} figure
 * @param {Character} character
 * @param {View} view
 * @param {Rulebook} rulebook
 */
export async function mirror(figure, character, view, rulebook) {
  const { actor, side } = figure;
  const stats = statsOf(actor);
  const meters = metersOf(view, character, side);
  const bars = BARS.map((bar, place) => [bar, { value: meters[place]?.value ?? 0, max: meters[place]?.max ?? 0 }]);
  const sheet = differences(pick(character, sheetFields(rulebook, side)), stats.sheet);
  const system = { ...differences(Object.fromEntries(bars), stats), ...(isEmpty(sheet) ? {} : { sheet }) };
  const changes = { ...(isEmpty(system) ? {} : { system }), ...ownership(actor, character.owner) };
  if (!isEmpty(changes)) await actor.update(changes, { ...MIRRORED });
  if (tableName(figure) !== character.name) await rename(figure, character.name);
  if (side === "enemy") await hide(figure, character.hidden);
  await showStatuses(actor, statusesOf(character));
}

/**
 * @param {View} view
 * @param {Character} character
 * @param {Side} side
 * @returns {{field: string, value: number, max: number}[]} What the token's bars show, in order.
 */
export function metersOf(view, character, side) {
  return gameOf(view).meters?.(character, SIDES[side]) ?? [hpMeter(character)];
}

/**
 * Rename a figure wherever it goes by its present name. An actor behind a disguise keeps its own.
 * @param {Figure} figure
 * @param {string} name
 */
export async function rename({ actor, tokens, name: old }, name) {
  const changes = {
    ...(actor.name === old ? { name } : {}),
    ...(!actor.isToken && actor.prototypeToken.name === old ? { prototypeToken: { name } } : {}),
  };
  const named = tokens.filter((token) => token.name === old);
  await Promise.all([isEmpty(changes) || actor.update(changes), ...named.map((token) => token.update({ name }))]);
}

/**
 * @param {Actor.Implementation} actor
 * @param {string} status
 */
export function isMirroring(actor, status) {
  return toggling.has(`${actor.uuid} ${status}`);
}

/** @param {Json} object */
export function isEmpty(object) {
  return !Object.keys(object).length;
}

/**
 * @param {Figure} figure
 * @param {boolean} hidden
 */
async function hide({ placed, tokens, inSight, travels }, hidden) {
  // A token that waits on the next map would reveal them when that is activated.
  const waiting = hidden && travels && !placed.length ? tokens.filter((token) => !token.hidden) : [];
  await Promise.all([...(inSight === hidden ? placed : []), ...waiting].map((token) => token.update({ hidden })));
}

/**
 * A spy's player owns its actor. Where that was our doing, it ends when the spy changes hands.
 * @param {Actor.Implementation} actor
 * @param {string|null|undefined} owner
 */
function ownership(actor, owner) {
  const { NONE, OWNER } = CONST.DOCUMENT_OWNERSHIP_LEVELS;
  const [user, granted] = [game.users.get(owner ?? ""), actor.getFlag(ID, "granted")];
  const newcomer = user && !actor.testUserPermission(user, "OWNER") ? user.id : "";
  const level = actor.ownership[newcomer] ?? actor.ownership.default ?? NONE;
  const levels = {
    ...(granted?.user && granted.user !== owner ? { [granted.user]: granted.level } : {}),
    ...(newcomer ? { [newcomer]: OWNER } : {}),
  };
  return isEmpty(levels) ? {} : { ownership: levels, flags: { [ID]: { granted: { user: newcomer, level } } } };
}

/**
 * @param {Actor.Implementation} actor
 * @param {Set<string>} wanted
 */
async function showStatuses(actor, wanted) {
  for (const status of wanted.symmetricDifference(actor.statuses)) {
    if (!isOurs(status)) continue;
    const mark = `${actor.uuid} ${status}`;
    toggling.add(mark);
    await actor
      .toggleStatusEffect(status, { active: wanted.has(status), overlay: status === defeatedStatus() })
      .finally(() => toggling.delete(mark));
  }
}
