// Actors for characters who joined the table some other way: from a mission, a form or the browser table.
import { ID } from "../settings.mjs";
import { stableId } from "../stable-id.mjs";
import { castId } from "./figures.mjs";
import { SIDES, typeOf } from "./model.mjs";

/** @import {View} from "../../common-ui/types.mjs" */
/** @import {Figure} from "./figures.mjs" */

/**
 * Each is linked, so that its token is that very character. Players' browsers receive every actor, so a hidden
 * enemy gets none until it is revealed.
 * @param {View} view
 * @param {Map<string, Figure>} figures
 */
export async function castMissing(view, figures) {
  const missing = /** @type {const} */ (["spy", "enemy"]).flatMap((side) =>
    Object.entries(view[SIDES[side]])
      .filter(
        ([key, { actor, hidden, defeated }]) =>
          !figures.has(key) && !game.actors.has(actor ?? "") && !hidden && !defeated,
      )
      .map(([key, { name }]) => ({
        _id: castId(key),
        name,
        type: typeOf(view.game, side),
        prototypeToken: { name, actorLink: true, appendNumber: false },
        flags: { [ID]: { key } },
      })),
  );
  if (!missing.length) return;
  const folder = await folderNamed(view.mission?.title ?? view.name);
  const actors = missing.map((actor) => ({ ...actor, folder }));
  await foundry.documents.Actor.implementation.createDocuments(actors, { keepId: true });
}

/** @param {string} name */
async function folderNamed(name) {
  const id = stableId("folder", name);
  if (!game.folders.has(id)) {
    await foundry.documents.Folder.implementation.create({ _id: id, name, type: "Actor" }, { keepId: true });
  }
  return id;
}
