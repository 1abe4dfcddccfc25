// The table's state, written onto actors and tokens. Each step writes only what differs, so repeating it is free.
import { gameOf } from "../../common-ui/game.mjs";
import { hpMeter } from "../../common-ui/pieces.mjs";
import { guard } from "../integration.mjs";
import { ID } from "../settings.mjs";
import { differences, isEmpty, pick, sheetFields, tableName } from "./facts.mjs";
import { SIDES, statsOf } from "./kinds.mjs";
import { isOursToChange, repaint, stockPicture } from "./looks.mjs";
import { defeatedStatus, isOurs, statusesOf } from "./statuses.mjs";

/** @import {Meter} from "../../common-ui/game.mjs" */
/** @import {Character, View} from "../../common-ui/types.mjs" */
/** @import {Rulebook} from "../connection.mjs" */
/** @import {Figure} from "./figures.mjs" */
/** @import {Side, Stats} from "./kinds.mjs" */

/** @type {object} Marks our own writes, so that none comes back as a command. */
const MIRRORED = { earpieceMirror: true };

/** @type {Set<string>} Toggling a status takes no options to mark, so we note the ones under way. */
const toggling = new Set();

/**
 * @param {Figure} figure
 * @param {Character} character
 * @param {View} view
 * @param {Rulebook} rulebook
 */
export async function mirror(figure, character, view, rulebook) {
  const { actor, side, key } = figure;
  if (figure.isMasked && character.hidden) return;
  const stats = statsOf(actor);
  const { sheet: wanted, ...rest } = statsFor(character, side, view, rulebook);
  const sheet = differences(wanted, stats.sheet);
  const system = { ...differences(rest, stats), ...(isEmpty(sheet) ? {} : { sheet }) };
  const { levels, granted } = ownership(actor, character.owner);
  const flags = { ...(figure.origin === key ? {} : { key }), ...(isEmpty(levels) ? {} : { granted }) };
  const changes = {
    ...(isEmpty(system) ? {} : { system }),
    ...(isEmpty(levels) ? {} : { ownership: levels }),
    ...(isEmpty(flags) ? {} : { flags: { [ID]: flags } }),
  };
  // Both are decided before either is awaited: a name that a user types meanwhile is not ours to put back.
  await Promise.all([
    isEmpty(changes) || actor.update(changes, { ...MIRRORED }),
    tableName(figure) === character.name || rename(figure, character.name),
  ]);
  if (!actor.isToken) await assign(actor, levels);
  await repaint(figure, isOursToChange(actor.img) ? stockPicture(character, side, gameOf(view)) : String(actor.img));
  await guard("statuses", showStatuses)(actor, statusesOf(character));
}

/**
 * @param {Character} character
 * @param {Side} side
 * @param {View} view
 * @param {Rulebook} rulebook
 * @returns {Stats}
 */
export function statsFor(character, side, view, rulebook) {
  const meters = metersOf(view, character, side);
  const [hp, meter = { value: 0, max: 0 }] = meters.map(({ value, max }) => ({ value, max }));
  const sections = gameOf(view).record?.(character, SIDES[side], view) ?? [];
  return {
    hp,
    meter,
    sheet: pick(character, sheetFields(rulebook, side)),
    record: { sections, meter: meters[1]?.label ?? "" },
  };
}

/**
 * @param {View} view
 * @param {Character} character
 * @param {Side} side
 * @returns {Meter[]} What the token's bars show, in order.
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

/**
 * @param {Figure} figure
 * @param {boolean} hidden
 */
export async function hide({ placed, tokens, inSight, travels }, hidden) {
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
  return { levels, granted: { user: newcomer, level } };
}

/**
 * Foundry asks a player with no character to choose one at every start.
 * @param {Actor.Implementation} actor
 * @param {Record<string, unknown>} levels The ownership that has just changed, by user.
 */
async function assign(actor, levels) {
  for (const user of game.users.filter(({ id }) => String(id) in levels)) {
    const owns = actor.testUserPermission(user, "OWNER");
    if (owns ? !user.character : user.character?.id === actor.id)
      await user.update({ character: owns ? actor.id : null });
  }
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
