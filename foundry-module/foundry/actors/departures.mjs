// Who has left the map since it was last looked at, and whether a change of scene is a change of cast.
import { factsOf } from "./facts.mjs";
import { castId, characterOf, figuresOf, mapInPlay } from "./figures.mjs";

/** @import {Character, Json, View} from "../../common-ui/types.mjs" */
/** @import {Rulebook} from "../connection.mjs" */
/** @import {Figure} from "./figures.mjs" */

/**
 * A figure as it was last seen.
 * @typedef {{facts: Json, actor: string, scene?: string}} Sighting `scene` is the map, if it stood on it.
 */

/** @typedef {{targets: string[], hide: boolean, force: boolean}} Departure The fields of a `withdraw`. */

/**
 * @param {View} view
 * @param {Map<string, Figure>} figures
 * @param {Record<string, Sighting>} seen
 * @param {Rulebook} rulebook
 * @returns {Departure[]}
 */
export function departures(view, figures, seen, rulebook) {
  /** @type {Record<"deleted"|"hidden"|"leftBehind", string[]>} */
  const { deleted, hidden, leftBehind } = { deleted: [], hidden: [], leftBehind: [] };
  for (const [key, character] of Object.entries({ ...view.spies, ...view.enemies })) {
    const [figure, last] = [figures.get(key), seen[key] ?? seen[castId(key)]];
    if (!last) continue;
    if (key in view.enemies && wasDeleted(figure, character, last)) deleted.push(key);
    else if (figure && turns(figure, character, last, rulebook) === "absent") {
      (figure.placed.length || !mapInPlay() ? hidden : leftBehind).push(key);
    }
  }
  // The map changes only where that is harmless or the GM has said so.
  const all = [
    { targets: leftBehind, hide: true, force: true },
    { targets: deleted, hide: false, force: false },
    { targets: hidden, hide: true, force: false },
  ];
  return all.filter(({ targets }) => targets.length);
}

/**
 * @param {View} view
 * @param {Scene.Implementation} scene
 * @param {Record<string, Sighting>} seen
 * @param {Rulebook} rulebook
 * @returns {boolean} Whether playing there would take anyone out of play, or bring anyone in.
 */
export function changesCast(view, scene, seen, rulebook) {
  return [...figuresOf(view, scene).values()].some((figure) => {
    const [character, last] = [characterOf(view, figure.key), seen[figure.id]];
    if (!character) return !last && figure.inSight;
    return !character.defeated && Boolean(turns(figure, character, last, rulebook));
  });
}

/**
 * Only deleting its token takes an enemy off the table. Tidying away actors or scenes does not.
 * @param {Figure|undefined} figure
 * @param {Character} enemy
 * @param {Sighting} last
 */
function wasDeleted(figure, enemy, { actor, scene }) {
  if (!game.actors.has(actor)) return false;
  const mapStands = Boolean(scene) && scene === mapInPlay()?.id;
  return figure ? mapStands && !figure.placed.length : mapStands || enemy.hidden || enemy.defeated;
}

/**
 * @param {Figure} figure
 * @param {Character} character
 * @param {Sighting|undefined} last
 * @param {Rulebook} rulebook
 */
function turns(figure, character, last, rulebook) {
  const { absence } = figure;
  const absent = factsOf(figure, rulebook, last)[absence];
  if (absent === undefined || absent === last?.facts[absence] || absent === character[absence]) return null;
  return absent ? "absent" : "present";
}
