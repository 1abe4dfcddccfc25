// Settings, keybindings and translations.
import { ApplicationV2 } from "./applications.mjs";
import { ask, clone, Hooks, only, socket, strict } from "./basics.mjs";

export const texts = {};
const lookUp = (key) => texts[key] ?? key.split(".").reduce((inner, name) => inner?.[name], texts);

/** Foundry shows a text that is no key as it is. One of our keys that is missing is an error. */
function translate(key) {
  if (/^(EARPIECE|TYPES)\./.test(key) && typeof lookUp(key) !== "string")
    reportError(new Error(`lang/en.json has no ${key}`));
  return lookUp(key) ?? key;
}

export const i18n = strict("game.i18n", {
  _loaded: false,
  has: (key) => typeof lookUp(key) === "string",
  localize(key) {
    if (!i18n._loaded) throw new Error(`Translations load after init, too late for ${key}`);
    return translate(key);
  },
});

/** Scopes, types and menus: dnd5e module/settings.mjs. */
export function settingsOf(world) {
  // The volume's hook: types, client/hooks.
  const onChange = (volume) => Hooks.callAll("globalInterfaceVolumeChanged", volume);
  const registered = new Map([["core.globalInterfaceVolume", { scope: "client", default: 0.5, onChange }]]);
  const menus = new Map();
  socket.on("setting", ({ key, value }) => {
    world.settings[key] = value;
    registered.get(key)?.onChange?.(JSON.parse(value));
  });
  return strict("game.settings", {
    settings: registered,
    menus,
    register(id, key, config) {
      only("A setting", config, ["name", "hint", "scope", "config", "type", "default", "onChange"]);
      for (const text of [config.name, config.hint]) if (text) translate(text);
      registered.set(`${id}.${key}`, config);
    },
    registerMenu(id, key, config) {
      only("A menu", config, ["name", "label", "hint", "icon", "type", "restricted"]);
      if (!(config.type.prototype instanceof ApplicationV2)) throw new Error("A menu's type must be an application");
      for (const text of [config.name, config.label, config.hint]) if (text) translate(text);
      menus.set(`${id}.${key}`, config);
    },
    get(id, name) {
      const key = `${id}.${name}`;
      if (!registered.has(key)) throw new Error(`${key} is not a registered setting`);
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
}

// dnd5e module/utils.mjs
export const MODIFIER_KEYS = { CONTROL: "Control", SHIFT: "Shift", ALT: "Alt" };
const PROTECTED_KEYS = ["F5", "F11", "F12", "PrintScreen", "ScrollLock", "NumLock", "CapsLock"];
const actions = new Map();

/** crlngn-ui src/components/SettingsUtil.mjs. What it refuses: types, client/helpers/interaction/client-keybindings. */
export const keybindings = strict("game.keybindings", {
  actions,
  bindings: undefined,
  register(id, action, config) {
    if (keybindings.bindings) throw new Error("Keybindings cannot be registered after setup");
    only("A keybinding", config, ["name", "hint", "editable", "onDown", "onUp", "restricted"]);
    for (const { key, modifiers = [] } of config.editable ?? []) {
      const known = modifiers.every((modifier) => Object.values(MODIFIER_KEYS).includes(modifier));
      if (!known || PROTECTED_KEYS.includes(key)) throw new Error(`Cannot bind ${[...modifiers, key].join("+")}`);
    }
    translate(config.name);
    actions.set(`${id}.${action}`, { editable: [], ...config });
  },
});

/**
 * Outside fields and forms, Foundry takes Tab and Space for itself. Inside them, no keybinding works, short of
 * `data-keyboard-focus`: types, client/helpers/interaction/keyboard-manager.
 */
function pressKey(event, handler) {
  const typing = event.target.matches(":is(input, select, textarea, form button):not([data-keyboard-focus=false])");
  if (typing || event.repeat) return;
  if (handler === "onDown" && ["Tab", "Space"].includes(event.code)) event.preventDefault();
  for (const action of actions.values()) {
    const bound = action.editable.some(
      ({ key, modifiers = [] }) => key === event.code && modifiers.includes("Shift") === event.shiftKey,
    );
    if (bound && (game.user.isGM || !action.restricted) && action[handler]?.()) event.preventDefault();
  }
}
addEventListener("keydown", (event) => pressKey(event, "onDown"));
addEventListener("keyup", (event) => pressKey(event, "onUp"));
