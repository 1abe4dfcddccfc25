// Loads the real manifests and the module, and runs Foundry's start-up hooks in order.
//
// Comments in this folder name the source of each shape. One that names only the types has no known user.
//   types               League-of-Foundry-Developers/foundry-vtt-types 14.366, under src/foundry
//   breviaire           Tabula-Ludica/Sys_Le-Breviaire-des-Tranchees 0.2.0, for 14
//   crlngn-ui           crlngn/crlngn-ui 4.0.1, for 13 and 14
//   crucible            foundryvtt/crucible 0.10.2, for 14
//   dice-so-nice        Daedalus11069/dice-so-nice-fork, a fork of 5 and 6, for 13 and 14
//   dice-tray           mclemente/fvtt-dice-tray 3.7.1, for 14
//   dnd5e               foundryvtt/dnd5e 5.3.3, for 13 and 14
//   draw-steel          MetaMorphic-Digital/draw-steel 1.0.0, for 14
//   gambits-premades    gambit07/gambits-premades 2.1.44, for 13
//   game-master-screen  esterlinej/game-master-screen 1.1.0, for 14
//   narrator-tools      elizeuangelo/fvtt-module-narrator-tools 2.0.2, for 14
//   pf2e                foundryvtt/pf2e 8.0.0, for 14
//   pf2e-visioner       roi007leaf/pf2e-visioner 8.4.2, for 13 and 14
//   quick-scenes        crlngn/quick-scenes 1.4.1, for 13 and 14
//   shadowdark          Muttley/foundryvtt-shadowdark 4.0.4, for 13 and 14
//   socketlib           farling42/foundryvtt-socketlib 1.1.3, for 13
//   teriock             GabePoel/Teriock-FoundryVTT 0.14.89, for 14
import { ActorSheetV2, ApplicationV2, drawInterface, FilePicker, instances, ui } from "./applications.mjs";
import { connect, deliver, element, escapeHTML, Hooks, merge, randomID, socket, strict } from "./basics.mjs";
import { canvas, startCanvas, view } from "./canvas.mjs";
import { fields, Roll, TypeDataModel } from "./data.mjs";
import { diceSoNice } from "./dice-so-nice.mjs";
import { CLASSES, collection, load, stored } from "./documents.mjs";
import { idle } from "./idle.mjs";
import "./papers.mjs";
import { i18n, keybindings, MODIFIER_KEYS, settingsOf, texts } from "./settings.mjs";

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
// Several files for one language: pf2e system.pf2e.json.
const languages = await Promise.all([
  ...manifest.languages.map(({ path }) => json(`${MODULE}/${path}`)),
  json(`${SYSTEM}/${system.languages[0].path}`),
]);
languages.reduce(merge, texts);
// Paths as plain strings: dnd5e system.json. The themes: draw-steel src/styles/variables/colors.css.
const imports = manifest.styles.map((path) => `@import "${MODULE}/${path}" layer(modules);`);
document.head.append(element("style", {}, imports.join("")));

connect();
const world = await new Promise((resolve) => socket.on("world", resolve));

// `can`: draw-steel src/module/canvas/layers/tokens.mjs. `userConnected`: socketlib src/socketlib.js.
const users = world.users.map(({ _id, name, role, active }) =>
  strict("User", {
    id: _id,
    name,
    active,
    isGM: role >= 3,
    isSelf: _id === world.self,
    character: null,
    // hero-mancer, on creating a character. Only this tab hears of it.
    async update({ character }) {
      game.users.get(_id).character = game.actors.get(character) ?? null;
    },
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

const coreStatuses = ["dead", "stun", "prone", "bleeding", "blind"].map((id) => ({
  id,
  name: id,
  img: "icons/svg/a.svg",
}));
let statuses;
/**
 * An array that a system may assign (dnd5e dnd5e.mjs, draw-steel draw-steel.mjs). On 14 its keys are also the ids, to
 * set and delete by (teriock src/module/teriock.mjs).
 */
function setStatuses(list) {
  const named = (key) => typeof key === "string" && Number.isNaN(Number(key)) && !(key in []);
  const byId = {
    get: (all, key) => (named(key) ? all.find(({ id }) => id === key) : all[key]),
    set: (all, key, value) => Reflect.set(all, named(key) ? all.length : key, value),
    deleteProperty: (all, key) => all.some(({ id }, place) => id === key && all.splice(place, 1)),
    ownKeys: (all) => [...all.map(({ id }) => id), "length"],
    getOwnPropertyDescriptor: (all, key) =>
      named(key) ? { configurable: true, enumerable: true } : Reflect.getOwnPropertyDescriptor(all, key),
  };
  statuses = world.generation === 13 ? list : new Proxy(list, byId);
}
setStatuses(coreStatuses);
// `filter` and `active`: dnd5e module/module-registration.mjs. `api`: pf2e-visioner scripts/main.js.
// `esmodules` and `documentTypes`: types, common/packages/base-package.
const modules = [
  strict("Module", { ...manifest, active: true, version: world.version, esmodules: new Set(manifest.esmodules) }),
];
const sheetClasses = {};
const documents = { ...CLASSES, TokenDocument: CLASSES.Token };
delete documents.Token;

Object.assign(window, {
  Hooks,
  ui,
  canvas,
  CONST: deepStrict("CONST", {
    // dnd5e module/documents/chat-message.mjs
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
    // dnd5e module/documents/token.mjs
    specialStatusEffects: strict("specialStatusEffects", { DEFEATED: "dead" }),
  }),
  foundry: deepStrict("foundry", {
    abstract: { TypeDataModel },
    applications: {
      api: { ApplicationV2 },
      apps: {
        FilePicker,
        // dnd5e dnd5e.mjs
        DocumentSheetConfig: {
          registerSheet: (_, __, sheet, { types }) => types.forEach((type) => (sheetClasses[type] = sheet)),
        },
      },
      // dnd5e module/applications/components/chat-tray-element.mjs
      elements: { AdoptableHTMLElement: world.generation === 13 ? undefined : class extends HTMLElement {} },
      instances,
      sheets: { ActorSheetV2 },
    },
    data: { fields },
    dice: { Roll },
    documents,
    helpers: { interaction: { KeyboardManager: { MODIFIER_KEYS } } },
    utils: { escapeHTML, randomID },
  }),
  game: strict("game", {
    ready: false,
    release: strict("game.release", { generation: world.generation }),
    version: `${world.generation}.stand-in`,
    world: strict("game.world", { title: "Operation Stand-in" }),
    system: strict("game.system", { ...system, id: world.system }),
    modules: collection("game.modules", () => modules),
    // dnd5e module/applications/components/copyable-text.mjs
    clipboard: strict("game.clipboard", { copyPlainText: async (text) => void (window.standIn.copied = text) }),
    documentTypes: {
      Actor: [
        ...Object.keys(system.documentTypes.Actor),
        ...Object.keys(manifest.documentTypes.Actor).map((type) => `${manifest.id}.${type}`),
      ],
    },
    i18n,
    dice3d: undefined,
    socket,
    settings: settingsOf(world),
    keybindings,
  }),
  standIn: { view, idle, copied: null },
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

// `game` is empty while scripts load, and has no users or documents until after `init`: types, client/head.
for (const key of Object.keys(worldData)) delete game[key];
const started = game;
window.game = strict("Before init, game", {});
// Several `esmodules`: pf2e system.pf2e.json. No source shows that each fails alone, as a script element does.
// Nothing waits for a script's top-level `await`.
const scripts = manifest.esmodules.map((path) =>
  element("script", { type: "module", async: false, src: `${MODULE}/${path}` }),
);
document.head.append(...scripts);
await Promise.all(scripts.map((script) => new Promise((done) => (script.onload = script.onerror = done))));
window.game = started;
Hooks.callAll("init");
i18n._loaded = true;
Hooks.callAll("i18nInit");
Object.assign(game, worldData);
Hooks.callAll("setup");
keybindings.bindings = new Map();
drawInterface();
startCanvas();
await Promise.resolve();
game.ready = true;
if (new URLSearchParams(location.search).has("dice3d")) game.dice3d = diceSoNice();
Hooks.callAll("ready");
document.body.dataset.ready = "true";
