// Loads the real manifests and the module, and runs Foundry's start-up hooks in order.
import { ActorSheetV2, ApplicationV2, diceSoNice, drawInterface, FilePicker, instances, ui } from "./applications.mjs";
import {
  ask,
  clone,
  connect,
  deliver,
  element,
  escapeHTML,
  Hooks,
  merge,
  only,
  randomID,
  socket,
  strict,
} from "./basics.mjs";
import { canvas, startCanvas, view } from "./canvas.mjs";
import { fields, Roll, TypeDataModel } from "./data.mjs";
import { CLASSES, collection, load, stored } from "./documents.mjs";

const MODULE = "/modules/earpiece";
const SYSTEM = "/systems/earpiece-system";
const json = async (path) => (await fetch(path)).json();
const deepStrict = (name, members) =>
  strict(
    name,
    Object.fromEntries(
      Object.entries(members).map(([key, value]) => [
        key,
        value?.constructor === Object ? deepStrict(`${name}.${key}`, value) : value,
      ]),
    ),
  );

const [manifest, system] = await Promise.all([json(`${MODULE}/module.json`), json(`${SYSTEM}/system.json`)]);
const languages = await Promise.all([
  ...manifest.languages.map(({ path }) => json(`${MODULE}/${path}`)),
  json(`${SYSTEM}/${system.languages[0].path}`),
]);
const texts = languages.reduce(merge, {});
const imports = manifest.styles.map((path) => `@import "${MODULE}/${path}" layer(modules);`);
document.head.append(element("style", {}, imports.join("")));

connect();
const world = await new Promise((resolve) => socket.on("world", resolve));
let phase = "init";

const users = world.users.map(({ _id, name, role, active }) =>
  strict("User", {
    id: _id,
    name,
    active,
    isGM: role >= 3,
    isSelf: _id === world.self,
    character: null,
    can: (permission) => ({ FILES_BROWSE: role >= 2 })[permission],
    targets: new Set(),
  }),
);
socket.on("userActivity", (id, active) =>
  Hooks.callAll("userConnected", Object.assign(game.users.get(id), { active }), active),
);
socket.on("world", (again) => {
  for (const { _id, active } of again.users) game.users.get(_id).active = active;
  deliver("connect");
});

const registered = new Map([
  [
    "core.globalInterfaceVolume",
    { scope: "client", default: 0.5, onChange: (volume) => Hooks.callAll("globalInterfaceVolumeChanged", volume) },
  ],
]);
const settings = strict("game.settings", {
  settings: registered,
  menus: new Map(),
  register(id, key, config) {
    only("A setting", config, ["name", "hint", "scope", "config", "type", "default", "onChange"]);
    for (const text of [config.name, config.hint]) if (text) translate(text);
    registered.set(`${id}.${key}`, config);
  },
  registerMenu(id, key, config) {
    for (const text of [config.name, config.label, config.hint]) translate(text);
    settings.menus.set(`${id}.${key}`, config);
  },
  get(id, name) {
    const key = `${id}.${name}`;
    const kept = registered.get(key).scope === "client" ? localStorage.getItem(key) : world.settings[key];
    return kept ? JSON.parse(kept) : clone(registered.get(key).default);
  },
  async set(id, name, value) {
    const key = `${id}.${name}`;
    if (registered.get(key).scope !== "client") return ask("setting", { key, value: JSON.stringify(value) });
    localStorage.setItem(key, JSON.stringify(value));
    registered.get(key).onChange?.(value);
  },
});
socket.on("setting", ({ key, value }) => {
  world.settings[key] = value;
  registered.get(key)?.onChange?.(JSON.parse(value));
});

const actions = new Map();
const keybindings = strict("game.keybindings", {
  actions,
  register(id, action, config) {
    if (phase !== "init") throw new Error("Keybindings must be registered during init");
    only("A keybinding", config, ["name", "hint", "editable", "onDown", "onUp", "restricted"]);
    translate(config.name);
    actions.set(`${id}.${action}`, config);
  },
});

/** Outside fields and forms, Foundry takes Tab and Space for itself. Inside them, no keybinding works. */
function pressKey(event, handler) {
  const typing = event.target.matches(":is(input, select, textarea, form button):not([data-keyboard-focus=false])");
  if (typing || event.repeat) return;
  if (handler === "onDown" && ["Tab", "Space"].includes(event.code)) event.preventDefault();
  for (const action of actions.values()) {
    const bound = action.editable.some(
      ({ key, modifiers = [] }) => key === event.code && modifiers.includes("SHIFT") === event.shiftKey,
    );
    if (bound && (game.user.isGM || !action.restricted) && action[handler]?.()) event.preventDefault();
  }
}
addEventListener("keydown", (event) => pressKey(event, "onDown"));
addEventListener("keyup", (event) => pressKey(event, "onUp"));

const lookUp = (key) => key.split(".").reduce((inner, name) => inner?.[name], texts);
function translate(key) {
  if (typeof lookUp(key) !== "string") reportError(new Error(`lang/en.json has no ${key}`));
  return lookUp(key) ?? key;
}
const coreStatuses = ["dead", "stun", "prone", "bleeding", "blind"].map((id) => ({
  id,
  name: id,
  img: "icons/svg/a.svg",
}));
let statuses;
/** On 14 it is still an array, and can also be indexed by id. */
function setStatuses(list) {
  const named = (key) => typeof key === "string" && Number.isNaN(Number(key)) && !(key in []);
  const byId = {
    get: (all, key) => (named(key) ? all.find(({ id }) => id === key) : all[key]),
    set: (all, key, value) => Reflect.set(all, named(key) ? all.length : key, value),
  };
  statuses = world.generation === 13 ? list : new Proxy(list, byId);
}
setStatuses(coreStatuses);
const modules = [
  strict("Module", { ...manifest, active: true, version: world.version, esmodules: new Set(manifest.esmodules) }),
];
const sheetClasses = {};

Object.assign(window, {
  Hooks,
  ui,
  canvas,
  CONST: deepStrict("CONST", {
    DEFAULT_TOKEN: "icons/svg/mystery-man.svg",
    DOCUMENT_OWNERSHIP_LEVELS: { NONE: 0, LIMITED: 1, OBSERVER: 2, OWNER: 3 },
    TOKEN_DISPOSITIONS: { HOSTILE: -1, NEUTRAL: 0, FRIENDLY: 1 },
    TOKEN_DISPLAY_MODES: { NONE: 0, HOVER: 30, ALWAYS: 50 },
  }),
  CONFIG: strict("CONFIG", {
    Actor: strict("CONFIG.Actor", { dataModels: {}, sheetClasses, documentClass: CLASSES.Actor }),
    get statusEffects() {
      return statuses;
    },
    set statusEffects(list) {
      setStatuses(list);
    },
    specialStatusEffects: strict("specialStatusEffects", { DEFEATED: "dead" }),
  }),
  foundry: deepStrict("foundry", {
    abstract: { TypeDataModel },
    applications: {
      api: { ApplicationV2 },
      apps: {
        FilePicker,
        DocumentSheetConfig: {
          registerSheet: (_, __, sheet, { types }) => types.forEach((type) => (sheetClasses[type] = sheet)),
        },
      },
      elements: { AdoptableHTMLElement: world.generation === 13 ? undefined : class extends HTMLElement {} },
      instances,
      sheets: { ActorSheetV2 },
    },
    data: { fields },
    dice: { Roll },
    documents: CLASSES,
    utils: { escapeHTML, randomID },
  }),
  game: strict("game", {
    ready: false,
    release: strict("game.release", { generation: world.generation }),
    version: `${world.generation}.stand-in`,
    world: strict("game.world", { title: "Operation Stand-in" }),
    system: strict("game.system", { ...system, id: world.system }),
    modules: collection("game.modules", () => modules),
    clipboard: strict("game.clipboard", { copyPlainText: async (text) => void (window.standIn.copied = text) }),
    documentTypes: {
      Actor: [
        ...Object.keys(system.documentTypes.Actor),
        ...Object.keys(manifest.documentTypes.Actor).map((type) => `${manifest.id}.${type}`),
      ],
    },
    i18n: strict("game.i18n", {
      has: (key) => typeof lookUp(key) === "string",
      localize(key) {
        if (phase === "init") throw new Error(`Translations load after init, too late for ${key}`);
        return translate(key);
      },
    }),
    dice3d: new URLSearchParams(location.search).has("dice3d") ? diceSoNice() : undefined,
    socket,
    settings,
    keybindings,
  }),
  standIn: { view, copied: null },
});

// Writes that arrive while the module loads find their documents here already.
const people = collection("game.users", () => users);
Object.defineProperty(people, "activeGM", { get: () => users.find((user) => user.isGM && user.active) ?? null });
const worldData = {
  user: users.find((user) => user.isSelf),
  users: people,
  actors: stored("Actor"),
  scenes: stored("Scene"),
  messages: stored("ChatMessage"),
  folders: stored("Folder"),
  journal: stored("JournalEntry"),
};
Object.defineProperty(worldData.scenes, "active", { get: () => game.scenes.find((scene) => scene.active) });
Object.assign(game, worldData);
world.documents.forEach(load);

// Until after `init`, Foundry has no users and no documents. Each script is loaded apart, and may fail alone.
for (const key of Object.keys(worldData)) delete game[key];
for (const loading of manifest.esmodules.map((path) => import(`${MODULE}/${path}`))) await loading.catch(reportError);
Hooks.callAll("init");
phase = "setup";
Object.assign(game, worldData);
Hooks.callAll("setup");
drawInterface();
startCanvas();
await Promise.resolve();
game.ready = true;
Hooks.callAll("ready");
document.body.dataset.ready = "true";
