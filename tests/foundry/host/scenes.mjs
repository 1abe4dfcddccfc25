// Scenes and their tokens. Fields and defaults: types, client/documents/{scene,level,token,actor-delta}.
import { Actor, tokenLook } from "./actors.mjs";
import { merge } from "./basics.mjs";
import { changed, CLASSES, Document, stored } from "./documents.mjs";

const DEFAULT_LEVEL = "defaultLevel0000";
const hasLevels = () => game.release.generation > 13;

let revision = 0;
changed.addEventListener("source", () => revision++);

// `preCreateToken`: pf2e-visioner scripts/hooks/token-events.js. `baseActor`: crucible module/documents/token.mjs.
class Token extends Document {
  static blank = () => ({
    ...tokenLook(),
    actorId: null,
    delta: { system: {}, effects: [], flags: {} },
    x: 0,
    y: 0,
    hidden: false,
    ...(hasLevels() && { level: DEFAULT_LEVEL }), // crucible module/canvas/movement.mjs
  });

  _synthetic = null;
  _built = null;

  _validate({ x, y, level }) {
    if (![x, y].every(Number.isInteger)) throw new Error(`A token cannot stand at ${x}, ${y}`);
    if (hasLevels() && !this.parent.levels.has(level)) throw new Error("A token's level must exist");
  }

  get baseActor() {
    return game.actors.get(this.actorId) ?? null;
  }

  /** A token outlives its actor. An unlinked one's is the base actor under the token's delta, effects included. */
  get actor() {
    if (this.actorLink || !this.baseActor) return this.baseActor;
    this._synthetic ??= Object.defineProperty(new Actor({}, this), "_source", { get: () => this._merged() });
    return this._synthetic;
  }

  _merged() {
    if (this._built?.revision !== revision && this.baseActor) {
      const { effects: own, ...delta } = this._source.delta;
      const source = merge(this.baseActor.toObject(), delta);
      const inherited = source.effects.filter(({ _id }) => !own.some((effect) => effect._id === _id));
      const effects = [...inherited, ...own.filter((effect) => !effect._tombstone)];
      this._built = { revision, source: { ...source, effects } };
    }
    return this._built.source;
  }

  get object() {
    return canvas.tokens.placeables.find((token) => token.document === this) ?? null;
  }

  // dnd5e module/documents/token.mjs
  getBarAttribute(bar) {
    const { attribute } = this[bar];
    const range = this.actor?.system[attribute];
    return range ? { type: "bar", attribute, editable: true, ...range } : null;
  }
}

class Level extends Document {
  static blank = () => ({ name: "", background: { src: null } });
}

/** On 14 the picture belongs to a level, and a scene's own is dropped: quick-scenes src/components/SceneActions.mjs. */
class Scene extends Document {
  static blank = () => ({
    name: "",
    active: false,
    navigation: true,
    width: 4000,
    height: 3000,
    padding: 0.25,
    grid: { type: 1, size: 100 },
    tokenVision: true,
    tokens: [],
    folder: null,
    flags: {},
    ...(hasLevels() ? { levels: [{ _id: DEFAULT_LEVEL, name: "Level" }] } : { background: { src: null } }),
  });

  /** With no scene active, a new one is activated: foundryvtt/foundryvtt#12642. */
  _preCreate() {
    this._source.active ||= !game.scenes.active;
    if (hasLevels()) this._source.levels = this._source.levels.map((level) => Level._complete(level));
    this._source.tokens = this._source.tokens.map((token) => Token._complete(token));
  }

  _validate({ name, levels = [] }) {
    if (![name, ...levels.map((level) => level.name)].every(Boolean)) throw new Error("A name may not be blank");
  }

  // crucible module/documents/scene.mjs
  get dimensions() {
    const { size } = this.grid;
    const [sceneX, sceneY] = [this.width, this.height].map((side) => Math.ceil((side * this.padding) / size) * size);
    return { sceneX, sceneY, sceneWidth: this.width, sceneHeight: this.height, size };
  }

  get tokens() {
    return stored("Token", this);
  }

  get levels() {
    if (!hasLevels()) throw new Error("Scene has no levels");
    return stored("Level", this);
  }

  /** pf2e-visioner scripts/services/LevelsIntegration.js */
  get initialLevel() {
    return this.levels.contents[0];
  }

  /** draw-steel src/module/documents/scene.mjs. The scene that was active is switched off with no hook of its own. */
  async activate() {
    await this.update({ active: true });
    return this;
  }
}

Object.assign(CLASSES, { Level, Scene, Token });
