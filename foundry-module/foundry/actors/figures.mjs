// Which character at the table each actor and token stands for.
import { connection } from "../connection.mjs";
import { ID } from "../settings.mjs";
import { stableId } from "../stable-id.mjs";
import { kindOf } from "./kinds.mjs";

/** @import {Character, View} from "../../common-ui/types.mjs" */
/** @import {Side} from "./kinds.mjs" */

/** A linked actor with all its tokens, or one unlinked token. */
export class Figure {
  /** @type {TokenDocument.Implementation[]} In every scene. */
  tokens = [];
  /** Whether it stays in play while the GM changes the map: a mission moves it on, or the party has yet to be placed. */
  travels = false;
  /** @type {TokenDocument.Implementation[]} Its tokens on `map`. */
  placed = [];

  /**
   * @param {string} key The character's id at the table.
   * @param {Side} side
   * @param {Actor.Implementation} base The actor in the sidebar.
   * @param {Scene.Implementation} [map]
   */
  constructor(key, side, base, map) {
    this.key = key;
    this.side = side;
    this.base = base;
    this.map = map;
  }

  /** Asked for only when needed, since Foundry builds an unlinked token's actor on first use. */
  get actor() {
    return this.tokens[0]?.actor ?? this.base;
  }

  /** Unlike its key, this gives no name away, so it can be kept where players can read it. */
  get id() {
    return this.isCast ? castId(this.key) : this.key;
  }

  /** The character that its actor last showed: its own, or the one that it was copied from. */
  get origin() {
    return this.actor.getFlag(ID, "key");
  }

  /** Whether its actor says nothing of who it is. Players' browsers receive every actor, hidden or not. */
  get isMasked() {
    return this.isCast && !this.origin && this.side === "enemy";
  }

  /** The token's, so that a disguise holds. */
  get name() {
    return (this.placed[0] ?? this.tokens[0] ?? this.base.prototypeToken).name || this.base.name;
  }

  get inSight() {
    return this.placed.some((token) => !token.hidden);
  }

  /** The field of its character that takes it out of play. */
  get absence() {
    return this.side === "spy" ? "away" : "hidden";
  }

  /** Whether its actor was made for a character of the table's own. */
  get isCast() {
    return this.base.id === castId(this.key);
  }

  /** Whether it is only the pattern for unlinked tokens. */
  get isPattern() {
    return !this.tokens.length && !this.base.prototypeToken.actorLink;
  }
}

/** @returns {Scene.Implementation|undefined} Where play is. The GM may show another scene without ending a fight. */
export function mapInPlay() {
  return game.scenes.get(game.settings.get(ID, "map"));
}

/**
 * @param {View} view
 * @param {Scene.Implementation} [map]
 * @returns {Map<string, Figure>} Everything in the world that could sit at this table, by key.
 */
export function figuresOf(view, map = mapInPlay()) {
  const figures = new Map();
  const include = (/** @type {Actor.Implementation|null} */ base, /** @type {string} */ key) => {
    const kind = kindOf(base);
    if (base && kind?.game === view.game && !figures.has(key)) figures.set(key, new Figure(key, kind.side, base, map));
    return figures.get(key);
  };
  for (const actor of game.actors.contents) include(actor, keyOfActor(actor));
  for (const token of allTokens()) {
    const figure = include(token.baseActor, keyOfToken(token));
    figure?.tokens.push(token);
    if (token.parent === map) figure?.placed.push(token);
  }
  const onMission = Boolean(view.mission && !view.mission.over);
  const noSpyYet = !figures.values().some((figure) => figure.side === "spy" && figure.placed.length);
  for (const figure of figures.values()) {
    figure.travels = figure.side === "spy" ? onMission || noSpyYet : onMission && figure.isCast;
  }
  return figures;
}

/** @param {TokenDocument.Implementation} token */
export function keyOfToken(token) {
  // A duplicated scene keeps its tokens' ids.
  return token.actorLink && token.baseActor ? keyOfActor(token.baseActor) : `${token.parent?.id}-${token.id}`;
}

/**
 * @param {Actor.Implementation} actor
 * @returns {string}
 */
export function keyOfActor(actor) {
  if (actor.isToken && actor.token) return keyOfToken(actor.token);
  // An actor that was made for a character of the table's own. Its copies carry the flag, but not the id.
  const [id, key] = [String(actor.id), actor.getFlag(ID, "key")];
  return key && id === castId(key) ? key : (castKeys().get(id) ?? id);
}

/** @type {WeakMap<View, Map<string, string>>} */
const castKeysByView = new WeakMap();

/** @returns {Map<string, string>} Keys by actor id, for the actors that have no flag: masked, or imported over. */
function castKeys() {
  const view = connection.direct?.view ?? connection.seat?.view;
  if (!view) return new Map();
  const keys =
    castKeysByView.get(view) ??
    new Map(Object.keys({ ...view.spies, ...view.enemies }).map((key) => [castId(key), key]));
  castKeysByView.set(view, keys);
  return keys;
}

/**
 * @param {unknown} key
 * @returns {Actor.Implementation|null|undefined} The sidebar's actor behind it, whichever game that is of.
 */
export function actorBehind(key) {
  const actor = game.actors.contents.find((one) => one.id === key || keyOfActor(one) === key);
  return actor ?? allTokens().find((token) => keyOfToken(token) === key)?.baseActor;
}

function allTokens() {
  return game.scenes.contents.flatMap((scene) => scene.tokens.contents);
}

/** @param {string} key */
export function castId(key) {
  return stableId(game.settings.get(ID, "table"), "actor", key);
}

/**
 * @param {View|null|undefined} view
 * @param {string} key
 * @returns {Character|undefined}
 */
export function characterOf(view, key) {
  return view?.spies[key] ?? view?.enemies[key];
}

/**
 * @param {string|null|undefined} key
 * @returns {foundry.canvas.placeables.Token.Implementation|undefined} On the scene that this user is looking at.
 */
export function tokenOf(key) {
  return canvas.tokens?.placeables.find((token) => keyOfToken(token.document) === key);
}
