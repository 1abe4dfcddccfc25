// Documents: every write goes through the server, and its hooks fire on every client.
import { ask, clone, diff, expand, Hooks, merge, only, randomID, socket, strict } from "./basics.mjs";
import { checkPictures } from "./data.mjs";

export const CLASSES = {};
/** Emits a document's kind for each write, before its hook. */
export const changed = new EventTarget();

const EMBEDDED = { Token: "tokens", ActiveEffect: "effects", Level: "levels" };
const world = {};
const wrappers = new WeakMap();

export function collection(name, list) {
  return strict(name, {
    get contents() {
      return list();
    },
    get size() {
      return list().length;
    },
    get: (id) => list().find((document) => document.id === id),
    has: (id) => list().some((document) => document.id === id),
    filter: (test) => list().filter(test),
    find: (test) => list().find(test),
    getName: (wanted) => list().find((document) => document.name === wanted),
  });
}

export function stored(kind, parent = null) {
  return collection(kind, () => sourcesOf(kind, parent).map((source) => wrap(kind, source, parent)));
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

  /** Foundry drops a field that its schema lacks, in silence. Here that is an error. */
  static _complete(data) {
    only(this.name, data, ["_id", ...Object.keys(this.blank())]);
    if (!/^[a-zA-Z0-9]{16}$/.test(data._id)) throw new Error(`${data._id} is not an id`);
    return merge(this.blank(), data);
  }

  static async create(data, options) {
    return (await this.createDocuments([data], options))[0];
  }

  /** `keepId`: crucible module/documents/actor.mjs. `isUndo`: types, common/abstract/backend. */
  static async createDocuments(list, { parent = null, ...options } = {}) {
    const mode = game.release.generation === 13 ? "rollMode" : "messageMode";
    only(`${this.name}.create`, options, ["keepId", "isUndo", mode]);
    const drafts = list.map(expand).flatMap((data) => {
      const draft = new this(this._complete({ ...data, _id: (options.keepId && data._id) || randomID() }), parent);
      draft._preCreate(options);
      if (!Hooks.call(`preCreate${this.name}`, draft, data, options, game.user.id)) return [];
      draft._check(draft._source);
      return [draft._source];
    });
    return write("create", this.name, parent, drafts, options);
  }

  /**
   * `noHook` skips only the `pre` hook (types, common/abstract/backend). With `recursive: false` each field is replaced
   * whole (crucible module/documents/actor.mjs).
   */
  static async updateDocuments(list, { parent = null, ...options } = {}) {
    const updates = list.flatMap(({ _id, ...data }) => {
      const document = find(this.name, _id, parent);
      const changes = expand(data);
      only(this.name, changes, Object.keys(this.blank()));
      if (!options.noHook && !Hooks.call(`preUpdate${this.name}`, document, changes, options, game.user.id)) return [];
      document._check(apply(document.toObject(), changes, options));
      const news = options.diff === false ? changes : diff(document._source, changes);
      return Object.keys(news).length ? [{ ...news, _id }] : [];
    });
    return write("update", this.name, parent, updates, options);
  }

  static async deleteDocuments(ids, { parent = null, ...options } = {}) {
    const allowed = (id) => Hooks.call(`preDelete${this.name}`, find(this.name, id, parent), options, game.user.id);
    const doomed = ids.filter(allowed).map((_id) => ({ _id }));
    return write("delete", this.name, parent, doomed, options);
  }

  get id() {
    return this._source._id;
  }

  get uuid() {
    return `${this.parent ? `${this.parent.uuid}.` : ""}${this.documentName}.${this.id}`;
  }

  get pack() {
    return null;
  }

  getFlag(scope, key) {
    if (!["core", "world", game.system.id].includes(scope) && !game.modules.has(scope))
      throw new Error(`Flag scope "${scope}" is not an active package`);
    return this._source.flags[scope]?.[key];
  }

  setFlag(scope, key, value) {
    return this.update({ flags: { [scope]: { [key]: value } } });
  }

  toObject() {
    return clone(this._source);
  }

  // In a `pre` hook: pf2e-visioner scripts/cover/auto-cover/usecases/AttackRollUseCase.js.
  updateSource(changes) {
    merge(this._source, expand(changes));
  }

  async update(data, options) {
    return (
      await this.constructor.updateDocuments([{ ...data, _id: this.id }], { ...options, parent: this.parent })
    )[0];
  }

  async delete(options) {
    return (await this.constructor.deleteDocuments([this.id], { ...options, parent: this.parent }))[0];
  }

  /** draw-steel src/module/canvas/layers/tokens.mjs */
  createEmbeddedDocuments(kind, list, options) {
    return CLASSES[kind].createDocuments(list, { ...options, parent: this });
  }

  updateEmbeddedDocuments(kind, list, options) {
    return CLASSES[kind].updateDocuments(list, { ...options, parent: this });
  }

  deleteEmbeddedDocuments(kind, ids, options) {
    return CLASSES[kind].deleteDocuments(ids, { ...options, parent: this });
  }

  /** The sidebar's Duplicate. The copy has a new id; what is embedded in it keeps its own (types, common/abstract/document). */
  clone(data, { save }) {
    if (!save) throw new Error("Only a saved clone is modelled");
    return this.constructor.create(merge(this.toObject(), data));
  }

  /** The sidebar's Import Data. What it spares is `preserveOnImport` (types, common/abstract/document and documents/scene). */
  importFromJSON(json) {
    const spared = ["_id", "ownership", "folder", "active"];
    const data = Object.fromEntries(Object.entries(JSON.parse(json)).filter(([key]) => !spared.includes(key)));
    return this.update(data, { diff: false, recursive: false, noHook: true });
  }

  _check(source) {
    checkPictures(source);
    this._validate(source);
  }

  _preCreate() {}

  _validate() {}

  /** Where a write to its embedded documents lands. */
  _own(field) {
    return this._source[field];
  }
}

export function load({ kind, data }) {
  sourcesOf(kind, null).push(data);
}

function sourcesOf(kind, parent) {
  return parent ? parent._source[EMBEDDED[kind]] : (world[kind] ??= []);
}

function wrap(kind, source, parent) {
  if (wrappers.get(source)?.parent !== parent) wrappers.set(source, new CLASSES[kind](source, parent));
  return wrappers.get(source);
}

function find(kind, id, parent) {
  const found = kind === "Actor" && parent ? parent.actor : stored(kind, parent).get(id);
  if (!found) throw new Error(`${kind} "${id}" does not exist!`);
  return found;
}

function fromUuid(uuid) {
  const steps = uuid?.match(/\w+\.\w+/g) ?? [];
  return steps.reduce((parent, step) => find(...step.split("."), parent), null);
}

function apply(source, changes, { recursive = true }) {
  return recursive ? merge(source, changes) : Object.assign(source, clone(changes));
}

async function write(action, kind, parent, changes, options) {
  if (!changes.length) return [];
  const before = action === "create" ? null : changes.map(({ _id }) => find(kind, _id, parent));
  await ask("write", { action, kind, parent: parent?.uuid ?? null, changes, options });
  return before ?? changes.map(({ _id }) => stored(kind, parent).get(_id));
}

/** An unlinked token's actor keeps its changes in the token's `delta` (types, client/documents/actor-delta). */
function settle(action, kind, parent, { _id, ...data }, options) {
  const sources = parent ? kind === "Actor" || parent._own(EMBEDDED[kind]) : sourcesOf(kind, null);
  if (action === "create") sources.push({ _id, ...data });
  changed.dispatchEvent(new Event("source"));
  const document = find(kind, _id, parent);
  if (action === "update") apply(kind === "Actor" && parent ? parent._source.delta : document._source, data, options);
  if (action === "delete") {
    const place = sources.indexOf(document._source);
    if (place < 0) sources.push({ _id, _tombstone: true });
    else sources.splice(place, 1);
  }
  if (kind === "Scene" && data.active) for (const scene of sources) scene.active = scene._id === _id;
  changed.dispatchEvent(new Event("source"));
  return document;
}

/** A whole batch is in place before the first of its hooks fires. */
socket.on("write", ({ action, kind, parent: uuid, changes, options }, userId) => {
  const parent = fromUuid(uuid);
  const before = action === "update" ? changes.map(({ _id }) => find(kind, _id, parent).toObject()) : [];
  const documents = changes.map((change) => settle(action, kind, parent, clone(change), options));
  changed.dispatchEvent(new CustomEvent("batch", { detail: { action, kind, documents, before, options, userId } }));
  for (const [place, document] of documents.entries()) {
    const data = changes[place];
    changed.dispatchEvent(new CustomEvent(kind, { detail: { action, document, data } }));
    Hooks.callAll(action + kind, document, ...(action === "update" ? [data] : []), options, userId);
  }
});
