// Set the stage: a map for the mission's scene, with everyone on it.
import { backdropOf, placesOf } from "../../common-ui/backdrops.mjs";
import { Refusal } from "../../common-ui/link.mjs";
import { t } from "../../common-ui/text.mjs";
import { connection } from "../connection.mjs";
import { guard } from "../integration.mjs";
import { ID } from "../settings.mjs";
import { stableId } from "../stable-id.mjs";
import { onFloorOf, withBackground } from "../versions.mjs";
import { cast } from "./casting.mjs";
import { characterOf, figuresOf, keyOfActor, mapInPlay } from "./figures.mjs";
import { SIDES } from "./kinds.mjs";
import { served } from "./looks.mjs";

/** @import {Character, View} from "../../common-ui/types.mjs" */
/** @import {Rulebook} from "../connection.mjs" */

const DRAWING_MS = 5000;

/** @type {Promise<unknown>} */
let busy = Promise.resolve();

/**
 * Pressing it again adds only whoever is missing.
 * @param {Scene.Implementation} [own] A map of the GM's, in place of a backdrop.
 */
export async function setStage(own) {
  const { seat, rulebook } = connection;
  if (!game.user.isGM) throw new Refusal("not_yours", t("foundry.setup.gmOnly"));
  if (!seat?.view || !rulebook || !stageOf(seat.view)) throw new Refusal("not_offered", t("foundry.stage.noScene"));
  const { view } = seat;
  const { scenes } = await seat.request("GET", "/mission");
  await alone(async () => {
    await cast(view, rulebook, (_, { actor }) => !game.actors.has(actor ?? ""));
    const stage = stageOf(view);
    const staged = [mapInPlay(), ...game.scenes.contents].find((one) => one?.getFlag(ID, "stage") === stage);
    const scene = own ?? staged ?? (await newScene(stage, { ...view.mission, ...scenes.at(-1) }));
    if (!scene) return;
    await drawn();
    if (scene.getFlag(ID, "stage") !== stage) await scene.setFlag(ID, "stage", stage);
    await clearOldCast(scene, view);
    await place(scene, view, () => true);
    if (scene !== mapInPlay()) await game.settings.set(ID, "map", String(scene.id));
    if (!scene.active) await scene.activate();
  });
}

/**
 * Give newcomers actors and, once the stage is set, tokens.
 * @param {View} view
 * @param {Rulebook} rulebook
 * @param {(key: string, character: Character) => boolean} wanted
 */
export function bringOn(view, rulebook, wanted) {
  return alone(async () => {
    const [keys, map] = [await cast(view, rulebook, wanted), mapInPlay()];
    if (keys.length && map && isSet(view)) await place(map, view, (key) => keys.includes(key));
  });
}

/**
 * @param {View} view
 * @returns {string} Names the mission's present scene. Empty where there is none.
 */
export function stageOf({ id, mission }) {
  return mission?.scene && !mission.over ? stableId(id, mission.opened, String(mission.scene)) : "";
}

/** @param {View} view */
export function isSet(view) {
  return mapInPlay()?.getFlag(ID, "stage") === stageOf(view);
}

/**
 * Two runs at once would each make whatever is missing.
 * @param {() => Promise<void>} work
 */
function alone(work) {
  return (busy = busy.then(guard("staging", work)));
}

/** Foundry activates a world's first scene by itself, and tokens made while it is being drawn may be missed. */
async function drawn() {
  for (let waited = 0; canvas.loading && waited < DRAWING_MS; waited += 50)
    await new Promise((resolve) => setTimeout(resolve, 50));
}

/**
 * @param {string} stage
 * @param {{title: string}} scene
 */
function newScene(stage, scene) {
  const { path, width, height, grid } = backdropOf(scene);
  return foundry.documents.Scene.implementation.create({
    name: scene.title,
    width,
    height,
    padding: 0,
    grid: { size: grid },
    tokenVision: false,
    flags: { [ID]: { stage } },
    ...withBackground(scene.title, served(path)),
  });
}

/**
 * A scene that is played again, or a map that is used again, brings new enemies.
 * @param {Scene.Implementation} scene
 * @param {View} view
 */
async function clearOldCast(scene, view) {
  const gone = [...figuresOf(view, scene).values()].filter(
    ({ key, isCast, side, origin, base }) =>
      side === "enemy" && (isCast || (!origin && base.getFlag(ID, "masked"))) && !characterOf(view, key),
  );
  const ids = gone.flatMap(({ placed }) => placed.map((token) => String(token.id)));
  if (ids.length) await scene.deleteEmbeddedDocuments("Token", ids);
}

/**
 * @param {Scene.Implementation} scene
 * @param {View} view
 * @param {(key: string) => boolean} wanted
 */
async function place(scene, view, wanted) {
  const { sceneX, sceneY, sceneWidth, sceneHeight, size } = scene.dimensions;
  const taken = new Set(scene.tokens.contents.map(({ x, y }) => `${x} ${y}`));
  const free = (/** @type {"spy"|"enemy"} */ side) =>
    placesOf(SIDES[side], Math.floor(sceneWidth / size), Math.floor(sceneHeight / size))
      .map(({ column, row }) => ({ x: sceneX + column * size, y: sceneY + row * size }))
      .filter(({ x, y }) => !taken.has(`${x} ${y}`));
  const places = { spy: free("spy"), enemy: free("enemy") };
  const tokens = [];
  for (const { key, side, base, placed } of figuresOf(view, scene).values()) {
    const character = characterOf(view, key);
    if (!character || character.defeated || character.away || placed.length) continue;
    if (!wanted(key) || key !== keyOfActor(base)) continue;
    const spot = places[side].shift() ?? { x: sceneX, y: sceneY };
    const data = { ...spot, ...onFloorOf(scene), hidden: Boolean(character.hidden) };
    tokens.push((await base.getTokenDocument(data, { parent: scene })).toObject());
  }
  if (tokens.length) await scene.createEmbeddedDocuments("Token", tokens);
}
