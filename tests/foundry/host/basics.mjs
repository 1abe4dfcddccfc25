// Strictness, object helpers, hooks and the socket.

import { track } from "./idle.mjs";

const PROBED = new Set(["then", "toJSON"]);

/** Reading a member that the stand-in lacks is an error, so the module cannot lean on anything unchecked. */
export function strict(name, target) {
  return new Proxy(target, {
    get(object, key, receiver) {
      if (typeof key === "string" && !(key in object) && !PROBED.has(key)) throw new Error(`${name} has no ${key}`);
      return Reflect.get(object, key, receiver);
    },
  });
}

export function only(name, object, keys) {
  const unknown = Object.keys(object).find((key) => !keys.includes(key));
  if (unknown) throw new Error(`${name} takes no ${unknown}`);
}

export const clone = (value) => JSON.parse(JSON.stringify(value));
export const isObject = (value) => value?.constructor === Object;
export const randomID = () => Array.from({ length: 16 }, () => Math.floor(Math.random() * 36).toString(36)).join("");
export const escapeHTML = (text) => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

export function merge(target, changes) {
  for (const [key, value] of Object.entries(changes)) {
    if (isObject(value) && isObject(target[key])) merge(target[key], value);
    else if (value !== undefined) target[key] = clone(value);
  }
  return target;
}

/** Dotted keys become nested ones, at any depth. */
export function expand(flat) {
  const nested = {};
  for (const [key, value] of Object.entries(flat)) {
    merge(
      nested,
      key.split(".").reduceRight((inner, name) => ({ [name]: inner }), isObject(value) ? expand(value) : value),
    );
  }
  return nested;
}

export function diff(source, changes) {
  const entries = Object.entries(changes).flatMap(([key, value]) => {
    if (!isObject(value) || !isObject(source[key]))
      return JSON.stringify(value) === JSON.stringify(source[key]) ? [] : [[key, value]];
    const inner = diff(source[key], value);
    return Object.keys(inner).length ? [[key, inner]] : [];
  });
  return Object.fromEntries(entries);
}

export function element(tag, props = {}, ...children) {
  const made = Object.assign(document.createElement(tag), props);
  made.append(...children);
  return made;
}

/** What Foundry does to text on its way to the screen. A test that finds one of these marks has found a hole. */
export function enrich(html) {
  const holder = element("div", { innerHTML: html });
  const texts = document.createTreeWalker(holder, NodeFilter.SHOW_TEXT);
  const found = [];
  while (texts.nextNode())
    if (/\[\[.*?]]|@\w+\[.*?]|https?:\/\//.test(texts.currentNode.data)) found.push(texts.currentNode);
  for (const text of found) text.replaceWith(element("a", { className: "enriched" }, "enriched"));
  return [...holder.childNodes];
}

// types, client/hooks. `preUpdateActor`: pf2e-visioner scripts/hooks/registration.js.
const DOCUMENT_HOOKS =
  /^(pre(Create|Update|Delete)|create|update|delete)(Actor|ActiveEffect|ChatMessage|Scene|Token|User)$/;
const OTHER_HOOKS =
  /^(init|i18nInit|setup|ready|canvasReady|changeSidebarTab|collapseSidebar|chatMessage|controlToken|targetToken|userConnected|getSceneControlButtons|globalInterfaceVolumeChanged|diceSoNiceRollStart|render(ChatMessageHTML|CombatTracker|TokenHUD)|earpiece\..+)$/;
const listeners = new Map();
let lastId = 0;

export const Hooks = strict("Hooks", {
  on(hook, callback, once = false) {
    if (!DOCUMENT_HOOKS.test(hook) && !OTHER_HOOKS.test(hook)) throw new Error(`There is no hook called ${hook}`);
    listeners.set(++lastId, { hook, callback, once });
    return lastId;
  },
  once: (hook, callback) => Hooks.on(hook, callback, true),
  off: (_, id) => void listeners.delete(id),
  callAll: (hook, ...details) => void fire(hook, details, false),
  call: (hook, ...details) => fire(hook, details, true),
});

function fire(hook, details, stoppable) {
  for (const [id, listener] of [...listeners].filter(([, one]) => one.hook === hook)) {
    if (listener.once) listeners.delete(id);
    try {
      if (listener.callback(...details) === false && stoppable) return false;
    } catch (error) {
      reportError(error);
    }
  }
  return true;
}

const handlers = [];
const tickets = new Map();
const unsent = [];
let wire;

// A handler is told who sent it: socketlib src/socketlib.js. `connect` is socket.io's own event.
// `recipients`: types, client/audio/helper, and only for sounds.
export const socket = strict("game.socket", {
  on: (event, handler) => void handlers.push({ event, handler }),
  emit(...message) {
    if (wire.readyState === WebSocket.OPEN) wire.send(JSON.stringify(message));
    else unsent.push(JSON.stringify(message));
  },
});

export function connect() {
  wire = new WebSocket(`${location.origin.replace("http", "ws")}/socket${location.search}`);
  wire.onopen = () => unsent.splice(0).forEach((text) => wire.send(text));
  wire.onclose = () => setTimeout(connect, 300);
  wire.onmessage = ({ data }) => deliver(...JSON.parse(data));
}

export function deliver(event, ...details) {
  for (const one of handlers) if (one.event === event) one.handler(...details);
}

/** Settles once the server has told everyone, this page included. */
export function ask(event, payload) {
  const ticket = randomID();
  socket.emit(event, payload, { ticket });
  return track(new Promise((resolve) => tickets.set(ticket, resolve))).then((denial) => {
    if (denial) throw new Error(denial);
  });
}

socket.on("done", (ticket, denial) => tickets.get(ticket)(denial));
