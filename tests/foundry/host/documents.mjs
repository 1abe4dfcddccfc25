// Documents: every write goes through the server, and its hooks fire on every client.
import { ask, clone, diff, expand, Hooks, merge, only, randomID, socket, strict } from "./basics.mjs";
import { cleanSystem, Roll } from "./data.mjs";

const store = new Map();
const deltas = new Map();
const LEVELS = { NONE: 0, LIMITED: 1, OBSERVER: 2, OWNER: 3 };
export const changed = new EventTarget();

export function collection(name, list) {
  return strict(name, {
    get contents() {
      return list();
    },
    get: (id) => list().find((document) => document.id === id),
    has: (id) => list().some((document) => document.id === id),
    filter: (test) => list().filter(test),
    getName: (wanted) => list().find((document) => document.name === wanted),
  });
}

export function stored(kind, parent = null) {
  return collection(kind, () =>
    [...store.values()].filter((one) => one.documentName === kind && one.parent === parent),
  );
}

export class Document {
  static blank = () => ({});

  constructor(source, parent) {
    Object.assign(this, { _source: source, parent, documentName: this.constructor.name });
    for (const key of Object.keys(this.constructor.blank())) {
      if (!(key in this)) Object.defineProperty(this, key, { get: () => this._source[key] });
    }
    return strict(this.documentName, this);
  }

  static get implementation() {
    return this;
  }

  static async create(data, options) {
    return (await this.createDocuments([data], options))[0];
  }

  static async createDocuments(list, { parent = null, ...options } = {}) {
    only(`${this.name}.create`, options, ["keepId", game.release.generation === 13 ? "rollMode" : "messageMode"]);
    const drafts = list.map(expand).flatMap((data) => {
      only(this.name, data, ["_id", ...Object.keys(this.blank())]);
      if (options.keepId && !/^[a-zA-Z0-9]{16}$/.test(data._id)) throw new Error(`${data._id} is not an id`);
      const draft = new this(merge(this.blank(), { ...data, _id: options.keepId ? data._id : randomID() }), parent);
      draft._preCreate(options);
      return Hooks.call(`preCreate${this.name}`, draft, data, options, game.user.id) ? [draft] : [];
    });
    await write(
      "create",
      drafts,
      drafts.map((draft) => draft._source),
      options,
    );
    return drafts.map((draft) => store.get(draft.uuid));
  }

  static async updateDocuments(list) {
    return Promise.all(list.map(({ _id, ...changes }) => store.get(`${this.name}.${_id}`).update(changes)));
  }

  get id() {
    return this._source._id;
  }

  get uuid() {
    return `${this.parent ? `${this.parent.uuid}.` : ""}${this.documentName}.${this.id}`;
  }

  getFlag(scope, key) {
    return this._source.flags[scope]?.[key];
  }

  toObject() {
    return clone(this._source);
  }

  updateSource(changes) {
    merge(this._source, expand(changes));
  }

  async update(data, options = {}) {
    const changes = expand(data);
    only(this.documentName, changes, Object.keys(this.constructor.blank()));
    if (!Hooks.call(`preUpdate${this.documentName}`, this, changes, options, game.user.id)) return;
    this._validate(merge(this.toObject(), changes));
    const news = diff(this._source, changes);
    if (Object.keys(news).length) await write("update", [this], [news], options);
    return this;
  }

  async delete() {
    if (Hooks.call(`preDelete${this.documentName}`, this, {}, game.user.id)) await write("delete", [this], [{}], {});
    return this;
  }

  _preCreate() {}

  _validate() {}
}

const tokenLook = () => ({
  name: "",
  actorLink: false,
  disposition: -1,
  sight: { enabled: false, range: 0 },
  displayName: 0,
  displayBars: 0,
  bar1: { attribute: null },
  bar2: { attribute: null },
});

class Actor extends Document {
  static blank = () => ({
    name: "",
    type: "",
    img: "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'><circle cx='50%' cy='50%' r='30%' fill='gray'/></svg>",
    system: {},
    folder: null,
    flags: {},
    ownership: { default: 0 },
    prototypeToken: { ...tokenLook(), appendNumber: false },
  });

  _sheet = null;

  _preCreate() {
    if (!game.documentTypes.Actor.includes(this.type)) throw new Error(`${this.type} is not a type of Actor`);
    this._source.system = cleanSystem(this.type, this.system);
    this._source.prototypeToken.name ||= this.name;
  }

  _validate({ type, system }) {
    cleanSystem(type, system);
  }

  get pack() {
    return null;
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
    return new Set(stored("ActiveEffect", this).contents.flatMap((effect) => [...effect.statuses]));
  }

  get sheet() {
    return (this._sheet ??= new CONFIG.Actor.sheetClasses[this.type]({ document: this }));
  }

  testUserPermission(user, level) {
    return user.isGM || (this.ownership[user.id] ?? this.ownership.default) >= LEVELS[level];
  }

  async toggleStatusEffect(id, { active = !this.statuses.has(id), overlay = false } = {}) {
    const status =
      game.release.generation === 13 ? CONFIG.statusEffects.find((one) => one.id === id) : CONFIG.statusEffects[id];
    if (!status) throw new Error(`Invalid status ID "${id}"`);
    const effect = stored("ActiveEffect", this).contents.find((one) => one.statuses.has(id));
    if (effect && !active) await effect.delete();
    if (!effect && active) await ActiveEffect.create({ statuses: [id], overlay }, { parent: this });
  }

  async getTokenDocument(data) {
    const { appendNumber, ...look } = this.prototypeToken;
    const twins = canvas.scene.tokens.filter((token) => token.actorId === this.id).length;
    const name = appendNumber && !look.actorLink ? `${look.name} (${twins + 1})` : look.name;
    return new Token({ ...Token.blank(), ...look, name, actorId: this.id, ...data }, null);
  }
}

class ActiveEffect extends Document {
  static blank = () => ({ statuses: [], overlay: false });

  get statuses() {
    return new Set(this._source.statuses);
  }
}

class Token extends Document {
  static blank = () => ({ ...tokenLook(), actorId: null, x: 0, y: 0, hidden: false, flags: {} });

  _synthetic = null;

  get baseActor() {
    return store.get(`Actor.${this.actorId}`) ?? null;
  }

  get actor() {
    if (this.actorLink || !this.baseActor) return this.baseActor;
    this._synthetic ??= new Actor({}, this);
    this._synthetic._source = this.baseActor.toObject();
    merge(this._synthetic._source, deltas.get(this._synthetic.uuid) ?? {});
    return this._synthetic;
  }

  get object() {
    return canvas.tokens.placeables.find((token) => token.document === this) ?? null;
  }

  getBarAttribute(bar) {
    const { attribute } = this[bar];
    return this.actor?.system[attribute] ?? null;
  }
}

class Scene extends Document {
  static blank = () => ({ name: "", active: false, flags: {} });

  dimensions = { sceneX: 150, sceneY: 100 };

  get tokens() {
    return stored("Token", this);
  }

  createEmbeddedDocuments(kind, list) {
    return CLASSES[kind].createDocuments(list, { parent: this });
  }

  activate() {
    const others = game.scenes.filter((scene) => scene.active && scene !== this);
    return write("update", [...others, this], [...others.map(() => ({ active: false })), { active: true }], {});
  }
}

class ChatMessage extends Document {
  static blank = () => ({
    author: game.user.id,
    content: "",
    flavor: "",
    speaker: {},
    rolls: [],
    whisper: [],
    flags: {},
  });

  /** The GM here rolls in private, as many do. */
  _preCreate({ rollMode, messageMode }) {
    const open = rollMode === "publicroll" || messageMode === "public";
    if (this.isRoll && !open) this._source.whisper = [game.user.id];
  }

  get author() {
    return game.users.get(this._source.author);
  }

  get rolls() {
    return this._source.rolls.map(Roll.fromData);
  }

  get isRoll() {
    return this.rolls.length > 0;
  }

  async renderHTML() {
    return ui.chat._draw(this);
  }
}

class Folder extends Document {
  static blank = () => ({ name: "", type: "" });
}

class JournalEntry extends Document {
  static blank = () => ({ name: "", pages: [], ownership: { default: 0 } });

  get pages() {
    return collection("pages", () => this._source.pages);
  }
}

export const CLASSES = { Actor, ActiveEffect, ChatMessage, Folder, JournalEntry, Scene, Token };

function write(action, documents, data, options) {
  if (!documents.length) return;
  const [{ documentName, parent }] = documents;
  const kind = documentName === "Actor" && parent ? "ActorDelta" : documentName;
  const changes = documents.map(({ uuid }, place) => ({ uuid, data: data[place] }));
  return ask("write", { action, kind, parent: parent?.uuid ?? null, changes, options });
}

function find(uuid) {
  return uuid && (store.get(uuid) ?? store.get(uuid.split(".Actor.")[0]).actor);
}

export function load({ kind, uuid, parent, data }) {
  if (kind === "ActorDelta") deltas.set(uuid, merge(deltas.get(uuid) ?? {}, data));
  else if (store.has(uuid)) merge(store.get(uuid)._source, data);
  else store.set(uuid, new CLASSES[kind](data, find(parent)));
  return find(uuid);
}

socket.on("write", ({ action, kind, parent, changes, options }, userId) => {
  const documents = changes.map(({ uuid, data }) =>
    action === "delete" ? find(uuid) : load({ kind, uuid, parent, data }),
  );
  for (const [place, document] of documents.entries()) {
    const { uuid, data } = changes[place];
    if (action === "delete") for (const key of store.keys()) if (key.startsWith(uuid)) store.delete(key);
    changed.dispatchEvent(new CustomEvent(document.documentName, { detail: { action, document, data } }));
    Hooks.callAll(action + document.documentName, document, ...(action === "update" ? [data] : []), options, userId);
  }
});
