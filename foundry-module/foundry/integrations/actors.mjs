// Our actor types: their data, their first look, and their place in Create Actor.
import { gameOf } from "../../common-ui/game.mjs";
import { actorTypes, kindOf, typeOf } from "../actors/kinds.mjs";
import { stockPicture } from "../actors/looks.mjs";
import { connection } from "../connection.mjs";
import { integrate } from "../integration.mjs";
import { onOurSystem } from "../settings.mjs";

// A new scene is unlit and uses token vision, so a player whose token cannot see in the dark sees nothing.
const SIGHT = 60;

const { fields } = foundry.data;

/** @extends {foundry.abstract.TypeDataModel<foundry.data.fields.DataSchema, Actor.Implementation>} */
class CharacterData extends foundry.abstract.TypeDataModel {
  static defineSchema() {
    return { hp: bar(1), meter: bar(0), sheet: new fields.ObjectField(), record: new fields.ObjectField() };
  }
}

/** @param {number} initial */
function bar(initial) {
  const count = () => new fields.NumberField({ required: true, nullable: false, integer: true, min: 0, initial });
  return new fields.SchemaField({ value: count(), max: count() });
}

function registerTypes() {
  // Foundry finds the bars in the schema. Listing them in `trackableAttributes` could hide a game system's own.
  for (const type of actorTypes()) Reflect.set(CONFIG.Actor.dataModels, type, CharacterData);
  if (!onOurSystem()) return;
  const Base = /** @type {any} */ (CONFIG.Actor.documentClass);
  Reflect.set(
    CONFIG.Actor,
    "documentClass",
    class EarpieceActor extends Base {
      /** Offers only the types of the game that the world plays. */
      static async createDialog(data = {}, createOptions = {}, dialogOptions = {}, /** @type {object[]} */ ...rest) {
        const playing = connection.seat?.view?.game;
        if (!playing) return super.createDialog(data, createOptions, dialogOptions, ...rest);
        const types = [typeOf(playing, "enemy"), typeOf(playing, "spy"), "bystander"];
        return super.createDialog({ type: types[0], ...data }, createOptions, { types, ...dialogOptions }, ...rest);
      }
    },
  );
}

/**
 * Give a new actor a picture, and a token that is ready to drop. A copy or an import keeps its own.
 * @param {Actor.Implementation} actor
 * @param {Actor.CreateData} data
 */
function dress(actor, data) {
  const kind = kindOf(actor);
  if (!kind) return;
  const spy = kind.side === "spy";
  const img = data.img ?? stockPicture({ name: actor.name }, kind.side, gameOf(kind));
  const prototypeToken = {
    actorLink: spy,
    appendNumber: !spy,
    texture: { src: img },
    lockRotation: true,
    sight: { enabled: spy, range: spy ? SIGHT : 0 },
    disposition: spy ? CONST.TOKEN_DISPOSITIONS.FRIENDLY : CONST.TOKEN_DISPOSITIONS.HOSTILE,
    displayName: CONST.TOKEN_DISPLAY_MODES.HOVER,
    displayBars: CONST.TOKEN_DISPLAY_MODES.ALWAYS,
    bar1: { attribute: "hp" },
    bar2: { attribute: "meter" },
  };
  actor.updateSource({ img, prototypeToken: { ...prototypeToken, ...data.prototypeToken } });
}

integrate("actors", { hooks: { init: registerTypes, preCreateActor: dress } });
