// Pictures of actors and tokens. Ours follow the table; one that a user chose in Foundry is left alone.
import { isStock, pictureOf } from "../../common-ui/portraits.mjs";
import { ID } from "../settings.mjs";
import { SIDES } from "./kinds.mjs";

/** @import {GameUI} from "../../common-ui/game.mjs" */
/** @import {Sitter} from "../../common-ui/portraits.mjs" */
/** @import {Figure} from "./figures.mjs" */
/** @import {Side} from "./kinds.mjs" */

/** @param {string} file Within the module. */
export function served(file) {
  return `modules/${ID}/${file}`;
}

/**
 * @param {Sitter} character
 * @param {Side} side
 * @param {GameUI} look
 */
export function stockPicture(character, side, look) {
  return served(pictureOf(character, SIDES[side], look));
}

/** @param {string|null|undefined} path */
export function isOursToChange(path) {
  return !path || isStock(path) || path === CONST.DEFAULT_TOKEN;
}

/**
 * Give a figure a picture, wherever it shows its present one or one of ours.
 * @param {Figure} figure
 * @param {string} img
 */
export async function repaint({ actor, tokens }, img) {
  const follows = (/** @type {string|null|undefined} */ src) =>
    src !== img && (src === actor.img || isOursToChange(src));
  const texture = { src: img };
  const changes = {
    ...(actor.img !== img && { img }),
    ...(!actor.isToken && follows(actor.prototypeToken.texture.src) && { prototypeToken: { texture } }),
  };
  const writes = tokens.filter((token) => follows(token.texture.src)).map((token) => token.update({ texture }));
  await Promise.all([...writes, Object.keys(changes).length && actor.update(changes)]);
}
