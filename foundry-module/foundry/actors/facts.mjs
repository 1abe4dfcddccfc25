// What Foundry may say about a character without a command: its name, its presence, its player and its looks.
import { statsOf } from "./model.mjs";

/** @import {Command, Json} from "../../common-ui/types.mjs" */
/** @import {Rulebook} from "../connection.mjs" */
/** @import {Figure} from "./figures.mjs" */
/** @import {Side} from "./model.mjs" */

const LONGEST_NAME = 80;
// Kept in the actor's name, bars, tokens and ownership.
const NOT_IN_SHEET = new Set(["spy", "enemy", "name", "hp", "actor", "owner", "hidden", "away"]);

/**
 * @param {Figure} figure
 * @param {Rulebook} rulebook
 * @param {Json} [earlier] The facts when last looked at.
 * @returns {Json}
 */
export function factsOf(figure, rulebook, earlier = {}) {
  /** @type {Json} */
  const facts = { name: tableName(figure) };
  // A character who has never been on the active map is played without one.
  const { absence, placed, tokens } = figure;
  const betweenMaps = figure.travels && tokens.length > 0 && !placed.length;
  if (placed.length || absence in earlier) facts[absence] = betweenMaps ? earlier[absence] : !figure.inSight;
  if (figure.side === "enemy") return facts;
  const { actor } = figure;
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
  const { side, key, base } = figure;
  const { hp, sheet } = statsOf(figure.actor);
  const known = { ...pick(sheet, sheetFields(rulebook, side)), ...factsOf(figure, rulebook), hp: hp.max || 1 };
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
export function playerOf(actor, earlier) {
  const owners = game.users.filter((user) => !user.isGM && actor.testUserPermission(user, "OWNER"));
  const assigned = owners.find((user) => user.character?.id === actor.id);
  return (assigned ?? owners.find((user) => user.id === earlier) ?? owners[0])?.id ?? null;
}
