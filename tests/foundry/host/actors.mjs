// Actors and their status effects. Fields and defaults: types, client/documents/{actor,token,active-effect}.
import { clone, merge, only } from "./basics.mjs";
import { cleanSystem } from "./data.mjs";
import { CLASSES, Document, stored } from "./documents.mjs";

const LEVELS = { NONE: 0, LIMITED: 1, OBSERVER: 2, OWNER: 3 };
const DEFAULT_ICON = "icons/svg/mystery-man.svg";

/** What a prototype token and a placed one have in common. */
export const tokenLook = () => ({
  name: "",
  actorLink: false,
  disposition: -1,
  texture: { src: DEFAULT_ICON },
  width: 1,
  height: 1,
  lockRotation: false,
  sight: { enabled: false, range: 0 },
  displayName: 0,
  displayBars: 0,
  bar1: { attribute: null },
  bar2: { attribute: null },
  flags: {},
});

export class Actor extends Document {
  static DEFAULT_ICON = DEFAULT_ICON;
  static blank = () => ({
    name: "",
    type: "",
    img: DEFAULT_ICON,
    system: {},
    effects: [],
    folder: null,
    flags: {},
    ownership: { default: 0 },
    prototypeToken: { ...tokenLook(), appendNumber: false },
  });

  _sheet = null;

  /**
   * Gives what the dialog would offer, and what it would have chosen.
   * Overriding it to narrow `types`: draw-steel src/module/documents/item.mjs.
   */
  static async createDialog({ type } = {}, _, { types = game.documentTypes.Actor } = {}) {
    return { types, type: type ?? types[0] };
  }

  // Dressing a new actor's `prototypeToken` with `updateSource`, where `data` has no such field: crucible
  // module/documents/actor.mjs.
  _preCreate() {
    this._source.system = cleanSystem(this.type, this.system);
    this._source.prototypeToken.name ||= this.name;
  }

  _validate({ name, type, system, prototypeToken }) {
    if (!name.trim()) throw new Error("An actor's name may not be blank");
    if (!game.documentTypes.Actor.includes(type)) throw new Error(`${type} is not a type of Actor`);
    only("A prototype token", prototypeToken, Object.keys(Actor.blank().prototypeToken));
    cleanSystem(type, system);
  }

  _own(field) {
    return (this.token?._source.delta ?? this._source)[field];
  }

  /** A stored actor gains the fields that its model has gained since. */
  get system() {
    return cleanSystem(this.type, this._source.system);
  }

  get folder() {
    return game.folders.get(this._source.folder) ?? null;
  }

  get effects() {
    return stored("ActiveEffect", this);
  }

  get token() {
    return this.parent;
  }

  get isToken() {
    return Boolean(this.parent);
  }

  get isOwner() {
    return this.testUserPermission(game.user, "OWNER");
  }

  get statuses() {
    return new Set(this._source.effects.flatMap((effect) => effect.statuses));
  }

  get sheet() {
    return (this._sheet ??= new CONFIG.Actor.sheetClasses[this.type]({ document: this }));
  }

  // draw-steel src/module/applications/apps/saving-throw-manager.mjs
  testUserPermission(user, level) {
    return user.isGM || (this.ownership[user.id] ?? this.ownership.default) >= LEVELS[level];
  }

  /** draw-steel src/module/data/actor/base-actor.mjs */
  async toggleStatusEffect(id, { active = !this.statuses.has(id), overlay = false } = {}) {
    const status =
      game.release.generation === 13 ? CONFIG.statusEffects.find((one) => one.id === id) : CONFIG.statusEffects[id];
    if (!status) throw new Error(`Invalid status ID "${id}"`);
    const effect = this.effects.find((one) => one.statuses.has(id));
    if (effect && !active) await effect.delete();
    if (!effect && active) await ActiveEffect.create({ name: status.name, statuses: [id], overlay }, { parent: this });
  }

  /**
   * An unsaved token, whose `toObject()` is then created: draw-steel src/module/canvas/layers/tokens.mjs.
   * `parent`: crucible module/const/action.mjs.
   */
  async getTokenDocument(data = {}, { parent = canvas.scene } = {}) {
    const { appendNumber, ...look } = clone(this.prototypeToken);
    const twins = parent?.tokens.filter((token) => token.actorId === this.id).length ?? 0;
    const name = appendNumber && !look.actorLink ? `${look.name} (${twins + 1})` : look.name;
    return new CLASSES.Token(merge({ ...CLASSES.Token.blank(), ...look, name, actorId: this.id }, data), null);
  }
}

// `preDeleteActiveEffect`: gambits-premades scripts/utils/hooks.js.
class ActiveEffect extends Document {
  static blank = () => ({ name: "", statuses: [], overlay: false });

  get statuses() {
    return new Set(this._source.statuses);
  }
}

Object.assign(CLASSES, { Actor, ActiveEffect });
