// An edit of a seated character, from a token bar, a status icon or a macro, goes to the bridge instead of the actor.
// The mirror then writes what the bridge made of it, so a refused edit never shows.
import { connection } from "../connection.mjs";
import { differences, ownWords, pick } from "./facts.mjs";
import { characterOf, keyOfActor } from "./figures.mjs";
import { isEmpty, isMirroring, metersOf } from "./mirror.mjs";
import { BARS, kindOf, statsOf } from "./model.mjs";
import { isOurs, statusChange, statusesOf } from "./statuses.mjs";

/** @import {Json} from "../../common-ui/types.mjs" */

export function divertEdits() {
  Hooks.on("preUpdateActor", divertUpdate);
  Hooks.on("preCreateActiveEffect", (effect) => divertStatus(effect, true));
  Hooks.on("preDeleteActiveEffect", (effect) => divertStatus(effect, false));
}

/** @param {Actor.Implementation} actor */
function seated(actor) {
  const { seat, rulebook } = connection;
  const kind = kindOf(actor);
  if (!kind || !seat?.view || !rulebook) return null;
  const target = keyOfActor(actor);
  const character = characterOf(seat.view, target);
  const override = (/** @type {Json} */ set) => seat.send({ type: "override", target, set });
  return character ? { character, meters: metersOf(seat.view, character, kind.side), rulebook, override } : null;
}

/**
 * @param {Actor.Implementation} actor
 * @param {Json} changes
 * @param {object} options
 */
function divertUpdate(actor, changes, options) {
  const found = changes.system && !("earpieceMirror" in options) && seated(actor);
  if (!found) return;
  const { character, meters, rulebook, override } = found;
  const stats = statsOf(actor);
  const { system } = changes;
  const sheet = differences(system.sheet ?? {}, stats.sheet);
  const words = game.user.isGM ? {} : pick(sheet, ownWords(rulebook));
  const set = differences(sheet, words);
  for (const [place, bar] of BARS.entries()) {
    const { value, max } = differences(system[bar] ?? {}, stats[bar]);
    if (meters[place] && value !== undefined) set[meters[place].field] = value;
    if (bar === "hp" && max !== undefined && max !== character.max_hp) set.max_hp = max;
  }
  if (!isEmpty(set)) override(set);
  changes.system = { sheet: words };
}

/**
 * @param {ActiveEffect.Implementation} effect
 * @param {boolean} active
 */
function divertStatus({ parent: actor, statuses }, active) {
  const status = [...statuses].find(isOurs);
  if (!status || actor?.documentName !== "Actor" || isMirroring(actor, status)) return;
  const found = seated(actor);
  if (!found || statusesOf(found.character).has(status) === active) return;
  found.override(statusChange(found.character, status, active));
  return false;
}
