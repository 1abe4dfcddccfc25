// An edit of a seated character, from a token bar, a status icon or a macro, goes to the bridge instead of the actor.
// The mirror then writes what the bridge made of it, so a refused edit never shows.
import { t } from "../../common-ui/text.mjs";
import { connection } from "../connection.mjs";
import { notify } from "../plain.mjs";
import { differences, isEmpty, ownWords, pick, sheetFields } from "./facts.mjs";
import { characterOf, keyOfActor } from "./figures.mjs";
import { isMirroring, metersOf } from "./mirror.mjs";
import { BARS, kindOf, statsOf } from "./kinds.mjs";
import { isOurs, statusChange, statusesOf } from "./statuses.mjs";

/** @import {Json} from "../../common-ui/types.mjs" */

/** @param {Actor.Implementation} actor */
function seated(actor) {
  const { seat, rulebook } = connection;
  const kind = kindOf(actor);
  if (!kind || !seat?.view || !rulebook) return null;
  const target = keyOfActor(actor);
  const character = characterOf(seat.view, target);
  const override = (/** @type {Json} */ set) => seat.send({ type: "override", target, set });
  return character
    ? { character, meters: metersOf(seat.view, character, kind.side), side: kind.side, rulebook, override }
    : null;
}

/**
 * @param {Actor.Implementation} actor
 * @param {Json} changes
 * @param {object} options
 */
export function divertUpdate(actor, changes, options) {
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
 * An import skips the hook that would divert it. Its sheet is applied, but a file heals nobody.
 * @param {Actor.Implementation} actor
 * @param {Json} changes
 * @param {object} options
 * @param {string} userId
 */
export async function applyImport(actor, changes, options, userId) {
  const imported = changes.system?.hp && changes.system.sheet && !("earpieceMirror" in options);
  const found = imported && userId === game.user.id && seated(actor);
  if (!found) return;
  const { character, side, rulebook, override } = found;
  const fields = sheetFields(rulebook, side).filter((name) => side === "enemy" || !ownWords(rulebook).includes(name));
  const set = differences(pick(changes.system.sheet, fields), character);
  if (isEmpty(set) || (await override(set))) notify("info", t("foundry.stage.imported", { name: character.name }));
}

/**
 * A second token of a linked enemy is a second enemy, as it is of any other.
 * @param {TokenDocument.Implementation} token
 */
export function unlinkCopy(token) {
  const twin = (/** @type {TokenDocument.Implementation} */ other) =>
    other.actorLink && other.actorId === token.actorId;
  if (token.actorLink && kindOf(token.baseActor)?.side === "enemy" && token.parent?.tokens.contents.some(twin)) {
    token.updateSource({ actorLink: false });
  }
}

/**
 * @param {ActiveEffect.Implementation} effect
 * @param {boolean} active
 */
export function divertStatus({ parent: actor, statuses }, active) {
  const status = [...statuses].find(isOurs);
  if (!status || actor?.documentName !== "Actor" || isMirroring(actor, status)) return;
  const found = seated(actor);
  if (!found || statusesOf(found.character).has(status) === active) return;
  found.override(statusChange(found.character, status, active));
  return false;
}
