import { pickFor, pictureFinder } from "./art/picking.mjs";
import { ANIMALS, CREATURES, PEOPLE, STRANGERS } from "./art/words.mjs";
import { h } from "./dom.mjs";
import { Refusal } from "./link.mjs";

/** @import {GameUI, Side} from "./game.mjs" */
/** @import {Seat} from "./seat.mjs" */

/** @typedef {{name: string, appearance?: string, picture?: string}} Sitter Whoever a portrait is of. */

const FOLDER = "common-ui/art/portraits/";
const UPLOAD = "upload:";
// What comes before one of these is what the character is; the rest is what they wear or hold.
const DETAIL = /[,;.]| (?:in|with|who|that|and|of|on|holding|wearing|carrying|riding) /;

export const GALLERY = new Set(Object.keys({ ...ANIMALS, ...CREATURES, ...PEOPLE }));
const findCreature = pictureFinder({ ...ANIMALS, ...CREATURES });
const findPerson = pictureFinder(PEOPLE);
const findStranger = pictureFinder({ women: STRANGERS.women.words, men: STRANGERS.men.words });

/** @type {Map<string, Promise<string|null>>} */
const uploads = new Map();

/**
 * @param {Sitter} character
 * @param {Side} side
 * @param {GameUI} game
 * @returns {string} A file within the module: the one chosen from the gallery, or else the one that their words pick.
 */
export function pictureOf(character, side, game) {
  const { picture = "", name } = character;
  return fileOf(GALLERY.has(picture) ? picture : pickFor(likenesses(character, side, game), name));
}

/** @param {string} picture A name in the gallery. */
export function fileOf(picture) {
  return `${FOLDER}${picture}.svg`;
}

/** @param {string} file Within the module. */
export function addressOf(file) {
  return new URL(`../${file}`, import.meta.url).pathname;
}

/**
 * @param {string|null|undefined} path
 * @returns {boolean} Whether it leads to a picture of the gallery.
 */
export function isStock(path) {
  return Boolean(path?.includes(FOLDER));
}

/**
 * @param {Seat} seat
 * @param {Sitter} character
 * @returns {Promise<string|null>} The data URL of the image that was uploaded for them, if the bridge has one.
 */
export async function uploadOf(seat, { picture }) {
  if (!picture?.startsWith(UPLOAD)) return null;
  const ask = async () => {
    try {
      return (await seat.request("GET", `/pictures/${encodeURIComponent(picture.slice(UPLOAD.length))}`)).image;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      uploads.delete(picture);
      return null;
    }
  };
  if (!uploads.has(picture)) uploads.set(picture, ask());
  return uploads.get(picture) ?? null;
}

/**
 * @param {Sitter} character
 * @param {Side} side
 * @param {GameUI} game
 * @param {Seat} [seat] Needed to show an uploaded image.
 */
export function portrait(character, side, game, seat) {
  const image = h("img", {
    class: "ep-portrait",
    src: addressOf(pictureOf(character, side, game)),
    alt: "",
    "data-picture": character.picture,
  });
  if (seat) uploadOf(seat, character).then((upload) => upload && (image.src = upload));
  return image;
}

/**
 * @param {Sitter} character
 * @param {Side} side
 * @param {GameUI} game
 * @returns {string[]} The pictures that suit them best.
 */
function likenesses({ name, appearance = "" }, side, game) {
  const [subject] = appearance.split(DETAIL);
  const stated = [findCreature(subject), findPerson(subject)];
  // Admiral Biscuit is no sailor, and Agent Fox no fox.
  if (side === "spies" && game.spiesAreCreatures) {
    return first(...stated, findCreature(name), findCreature(appearance), Object.keys(ANIMALS));
  }
  const mayBeCreature = side === "enemies" && !findStranger(subject).length;
  const [stranger] = first(findStranger(subject), findStranger(name), findStranger(appearance));
  const kinds = Object.entries(STRANGERS).filter(([kind]) => !stranger || kind === stranger);
  return first(
    ...stated,
    mayBeCreature ? findCreature(name) : [],
    findPerson(name),
    findPerson(appearance),
    kinds.flatMap(([, pictures]) => pictures[side]),
  );
}

/** @param {...string[]} lists */
function first(...lists) {
  return lists.find((list) => list.length) ?? [];
}
