// Actors for characters who joined the table some other way: from a mission, a form or the browser table.
import { gameOf } from "../../common-ui/game.mjs";
import { t } from "../../common-ui/text.mjs";
import { ID } from "../settings.mjs";
import { stableId } from "../stable-id.mjs";
import { castId, figuresOf } from "./figures.mjs";
import { SIDES, typeOf } from "./kinds.mjs";
import { served, stockPicture } from "./looks.mjs";
import { statsFor } from "./mirror.mjs";

/** @import {Character, View} from "../../common-ui/types.mjs" */
/** @import {Rulebook} from "../connection.mjs" */
/** @import {Side} from "./kinds.mjs" */

/**
 * Each is linked, so that its token is that very character.
 * @param {View} view
 * @param {Rulebook} rulebook
 * @param {(key: string, character: Character) => boolean} wanted
 * @returns {Promise<string[]>} Their keys.
 */
export async function cast(view, rulebook, wanted) {
  const figures = figuresOf(view);
  const missing = /** @type {const} */ (["spy", "enemy"]).flatMap((side) =>
    Object.entries(view[SIDES[side]])
      .filter(([key, character]) => !figures.has(key) && !character.defeated && wanted(key, character))
      .map(([key, character]) => ({ key, character, side })),
  );
  if (!missing.length) return [];
  // Spies outlast a mission, and its folder.
  const folders = { spy: t("roster.spies"), enemy: view.mission?.title ?? view.name };
  await makeFolders(missing.map(({ side }) => folders[side]));
  const actors = missing.map(({ key, character, side }) => {
    const { name, ...rest } = portrayal(key, character, side, view, rulebook);
    const prototypeToken = { name, actorLink: true, appendNumber: false };
    const folder = stableId("folder", folders[side]);
    return { _id: castId(key), name, type: typeOf(view.game, side), folder, prototypeToken, ...rest };
  });
  await foundry.documents.Actor.implementation.createDocuments(actors, { keepId: true });
  return missing.map(({ key }) => key);
}

/**
 * A hidden enemy is masked until it is revealed.
 * @param {string} key
 * @param {Character} character
 * @param {Side} side
 * @param {View} view
 * @param {Rulebook} rulebook
 */
function portrayal(key, character, side, view, rulebook) {
  const system = statsFor(character, side, view, rulebook);
  if (character.hidden) {
    return {
      name: t("foundry.stage.masked"),
      img: served("common-ui/art/portraits/unknown.svg"),
      system: { hp: system.hp },
      flags: { [ID]: { masked: true } },
    };
  }
  return { name: character.name, img: stockPicture(character, side, gameOf(view)), system, flags: { [ID]: { key } } };
}

/** @param {string[]} names */
async function makeFolders(names) {
  const folders = [...new Set(names)]
    .map((name) => ({ _id: stableId("folder", name), name, type: /** @type {const} */ ("Actor") }))
    .filter(({ _id }) => !game.folders.has(_id));
  if (folders.length) await foundry.documents.Folder.implementation.createDocuments(folders, { keepId: true });
}
