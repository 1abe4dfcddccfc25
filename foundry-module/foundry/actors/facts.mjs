// What Foundry may say about a character without a command: its name, its presence, its player and its looks.
import { keyOfActor } from "./figures.mjs";
import { statsOf } from "./kinds.mjs";
import { conditionsOf } from "./statuses.mjs";

/** @import {Command, Json} from "../../common-ui/types.mjs" */
/** @import {Rulebook} from "../connection.mjs" */
/** @import {Sighting} from "./departures.mjs" */
/** @import {Figure} from "./figures.mjs" */
/** @import {Side} from "./kinds.mjs" */

const LONGEST_NAME = 80;
// Kept in the actor's name, bars, tokens and ownership, or not kept.
const NOT_IN_SHEET = new Set([
  "spy",
  "enemy",
  "name",
  "hp",
  "actor",
  "owner",
  "hidden",
  "away",
  "wounds",
  "like",
  "conditions",
]);

/**
 * @param {Figure} figure
 * @param {Rulebook} rulebook
 * @param {Sighting} [last]
 * @returns {Json}
 */
export function factsOf(figure, rulebook, last) {
  const earlier = last?.facts ?? {};
  const isElsewhere = Boolean(figure.map && last?.scene && last.scene !== figure.map.id);
  const { absence, placed, travels, actor } = figure;
  /** @type {Json} */
  const facts = { name: tableName(figure) };
  // Only a change of map leaves anyone behind. Whoever has lost their token, or never had one, plays without.
  if (placed.length) facts[absence] = !figure.inSight;
  else if (absence in earlier) facts[absence] = earlier[absence] || (isElsewhere && !travels);
  if (figure.side === "enemy") return facts;
  return { ...facts, owner: playerOf(actor, earlier.owner), ...pick(statsOf(actor).sheet, ownWords(rulebook)) };
}

/**
 * @param {Figure} figure
 * @returns {string} As much of its name as the bridge takes.
 */
export function tableName({ name }) {
  return name.slice(0, LONGEST_NAME).toWellFormed().trim();
}

/**
 * @param {Rulebook} rulebook
 * @param {Side} side
 * @returns {string[]} What an actor's `system.sheet` keeps. Players can read it, so never a secret.
 */
export function sheetFields({ joining, secrets }, side) {
  return joining[side].fields.filter((name) => !NOT_IN_SHEET.has(name) && !secrets.includes(name));
}

/**
 * @param {Rulebook} rulebook
 * @returns {string[]} The descriptions that players may change on their own spy. They reach the bridge as the GM's
 *   overrides, so no list is among them: lists hold what a spy can do.
 */
export function ownWords(rulebook) {
  const worded = rulebook.sheets.spy.filter(({ kind }) => kind === "text");
  return sheetFields(rulebook, "spy").filter((name) => worded.some((input) => input.name === name));
}

/**
 * @param {Figure} figure
 * @param {Rulebook} rulebook
 * @returns {Command|null} Null while its sheet lacks something that the game requires.
 */
export function joinCommand(figure, rulebook) {
  const { side, key, base, actor } = figure;
  const origin = base.prototypeToken.actorLink ? (figure.origin ?? keyOfActor(base)) : figure.origin;
  const { hp, sheet } = statsOf(actor);
  const known = { ...pick(sheet, sheetFields(rulebook, side)), ...factsOf(figure, rulebook), hp: hp.max || 1 };
  // A copy, or a token that comes back, is as hurt as it looks. A token of a pattern is new.
  if (origin)
    Object.assign(known, { like: origin, wounds: Math.max(0, hp.max - hp.value), conditions: conditionsOf(actor) });
  const { fields, required } = rulebook.joining[side];
  const command = { type: `add_${side}`, ...pick(known, fields), [side]: key, actor: base.id };
  return required.every((name) => name in command) ? command : null;
}

/**
 * @param {Json} source
 * @param {string[]} names
 * @returns {Json}
 */
export function pick(source, names) {
  return Object.fromEntries(names.filter((name) => source[name] !== undefined).map((name) => [name, source[name]]));
}

/**
 * @param {Json} wanted
 * @param {Json} present
 * @returns {Json} The fields of `wanted` that `present` does not match.
 */
export function differences(wanted, present) {
  return Object.fromEntries(Object.entries(wanted).filter(([name, value]) => !same(value, present[name])));
}

/**
 * @param {any} a
 * @param {any} b
 * @returns {boolean}
 */
function same(a, b) {
  if (!a || !b || typeof a !== "object" || typeof b !== "object") return a === b;
  return Object.keys({ ...a, ...b }).every((key) => same(a[key], b[key]));
}

/**
 * The bridge knows one player for each spy: the one whose character this is, or else the one it had, or any owner.
 * @param {Actor.Implementation} actor
 * @param {string|null|undefined} earlier
 */
function playerOf(actor, earlier) {
  const owners = game.users.filter((user) => !user.isGM && actor.testUserPermission(user, "OWNER"));
  const assigned = owners.find((user) => user.character?.id === actor.id);
  return (assigned ?? owners.find((user) => user.id === earlier) ?? owners[0])?.id ?? null;
}

/** @param {Json} object */
export function isEmpty(object) {
  return !Object.keys(object).length;
}
