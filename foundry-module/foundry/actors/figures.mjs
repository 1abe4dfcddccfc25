// Which character at the table each actor and token stands for.
import { ID } from "../settings.mjs";
import { stableId } from "../stable-id.mjs";
import { kindOf } from "./model.mjs";

/** @import {Character, View} from "../../common-ui/types.mjs" */
/** @import {Side} from "./model.mjs" */

/** A linked actor with all its tokens, or one unlinked token. */
export class Figure {
  /** @type {TokenDocument.Implementation[]} In every scene. */
  tokens = [];
  /** Whether it stays in play while the GM changes the map: a mission moves it on, or the party has yet to be placed. */
  travels = false;

  /**
   * @param {string} key The character's id at the table.
   * @param {Side} side
   * @param {Actor.Implementation} base The actor in the sidebar.
   */
  constructor(key, side, base) {
    this.key = key;
    this.side = side;
    this.base = base;
  }

  /** Asked for only when needed, since Foundry builds an unlinked token's actor on first use. */
  get actor() {
    return this.tokens[0]?.actor ?? this.base;
  }

  /** Its tokens on the active scene, where play is. The GM may look at another without ending a fight. */
  get placed() {
    return this.tokens.filter((token) => token.parent?.active);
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
    return this.key === this.base.getFlag(ID, "key");
  }

  /** Whether it is only the pattern for unlinked tokens. */
  get isPattern() {
    return !this.tokens.length && !this.base.prototypeToken.actorLink;
  }
}

/**
 * @param {View} view
 * @returns {Map<string, Figure>} Everything in the world that could sit at this table, by key.
 */
export function figuresOf(view) {
  const figures = new Map();
  const include = (/** @type {Actor.Implementation|null} */ base, /** @type {string} */ key) => {
    const kind = kindOf(base);
    if (base && kind?.game === view.game && !figures.has(key)) figures.set(key, new Figure(key, kind.side, base));
    return figures.get(key);
  };
  for (const actor of game.actors.contents) include(actor, keyOfActor(actor));
  for (const token of allTokens()) {
    include(token.baseActor, keyOfToken(token))?.tokens.push(token);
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
  const key = actor.getFlag(ID, "key");
  return key && actor.id === castId(key) ? key : String(actor.id);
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
