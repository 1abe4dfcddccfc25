// Tokens as plain elements: click selects, Alt-click targets, right-click opens the HUD, double-click the sheet.
import { element, enrich, Hooks, only, strict } from "./basics.mjs";
import { clipboard } from "./clipboard.mjs";
import { changed } from "./documents.mjs";
import "./scenes.mjs";

const board = document.querySelector("#board");
const overlay = document.querySelector("#hud");
const placed = new Map();
const controlled = new Set();
const map = board.appendChild(element("div", { id: "map" }));
let zoom = 1;

class Token {
  constructor(document) {
    this.document = document;
    this._element = element("div", { className: "token" });
    return strict("Token", this);
  }

  /** On an unlit scene with token vision, a player sees through a token of their own or not at all. */
  get isVisible() {
    const sees = canvas.scene.tokens.contents.some(
      ({ actor, sight }) => actor?.isOwner && sight.enabled && sight.range,
    );
    return game.user.isGM || ((sees || !canvas.scene.tokenVision) && !this.document.hidden);
  }

  get center() {
    return { x: this.document.x + 40, y: this.document.y + 40 };
  }

  // dnd5e module/documents/chat-message.mjs
  // `controlToken`: dnd5e module/applications/components/targeted-application-mixin.mjs.
  control({ releaseOthers }) {
    if (!this.document.actor?.isOwner) return false;
    if (releaseOthers) for (const other of controlled) if (other !== this) other.release();
    if (!controlled.has(this)) Hooks.callAll("controlToken", controlled.add(this) && this, true);
    draw();
    return true;
  }

  release() {
    if (controlled.delete(this)) Hooks.callAll("controlToken", this, false);
    if (hud.object === this) hud.close();
  }

  // pf2e-visioner scripts/services/system-hidden-indicator-rendering.js. `targetToken`: crucible crucible.mjs.
  setTarget(targeted, { releaseOthers }) {
    const { targets } = game.user;
    if (releaseOthers) for (const other of targets) if (other !== this) other.setTarget(false, {});
    if (targets.has(this) === targeted) return;
    targets[targeted ? "add" : "delete"](this);
    Hooks.callAll("targetToken", game.user, this, targeted);
    draw();
  }
}

// `renderTokenHUD` and `object`: dnd5e module/documents/active-effect.mjs.
// `bind` and the action called "combat": types, client/applications/hud/{placeable-hud,token-hud}.
const hud = strict("TokenHUD", {
  object: undefined,
  element: null,
  async bind(token) {
    if (!canvas.tokens.placeables.includes(token)) throw new Error("The HUD takes a token of the scene in view");
    await hud.close();
    const { actor } = token.document;
    const bar = element("input", {
      className: "attribute",
      ariaLabel: "Bar 1",
      value: token.document.getBarAttribute("bar1")?.value,
    });
    bar.onchange = () => actor.update({ [`system.${token.document.bar1.attribute}.value`]: Number(bar.value) });
    const combat = element("button", { type: "button", ariaLabel: "Toggle Combat State" });
    combat.dataset.action = "combat";
    const form = element("form", { id: "token-hud", onsubmit: () => false }, bar, combat);
    overlay.append(at(token, Object.assign(hud, { object: token, element: form }).element));
    Hooks.callAll("renderTokenHUD", hud, form, {}, {});
  },
  async close() {
    hud.element?.remove();
    Object.assign(hud, { object: undefined, element: null });
  },
});

// types, client/canvas/animation/chat-bubbles
const bubbles = strict("ChatBubbles", {
  async say(token, html, options) {
    only("ChatBubbles#say", options, ["pan", "requireVisible", "cssClasses"]);
    if (options.pan !== false) throw new Error("The bubble would drag everyone's view to the token");
    if (options.requireVisible && !token.isVisible) return null;
    const bubble = at(token, element("div", { className: "chat-bubble" }, ...enrich(html)));
    for (const old of overlay.querySelectorAll(".chat-bubble")) old.hidden = true;
    return overlay.appendChild(bubble);
  },
});

export const canvas = strict("canvas", {
  scene: null,
  loading: false, // types, client/canvas/board
  // crucible module/canvas/token.mjs
  get level() {
    return game.release.generation === 13 ? undefined : canvas.scene?.initialLevel;
  },
  tokens: strict("canvas.tokens", {
    get placeables() {
      return [...placed.values()];
    },
    get controlled() {
      return [...controlled];
    },
    ...clipboard,
  }),
  hud: strict("canvas.hud", { token: hud, bubbles }),
  controls: strict("canvas.controls", {
    pinged: [],
    // types, client/canvas/layers/controls
    async drawPing({ x, y }) {
      const token = canvas.tokens.placeables.find(({ center }) => center.x === x && center.y === y);
      canvas.controls.pinged.push(token.document.name);
    },
  }),
});

export function view(scene) {
  canvas.scene = scene ?? null;
  clipboard.history.length = 0;
  draw();
  // crucible crucible.mjs
  Hooks.callAll("canvasReady", canvas);
}

export function startCanvas() {
  changed.addEventListener("batch", ({ detail: { kind } }) => kind !== "ChatMessage" && draw());
  changed.addEventListener("Scene", ({ detail: { action, document, data } }) => {
    if (data.active) view(document);
    else if (action === "delete" && document === canvas.scene) view(null);
  });
  view(game.scenes.contents.find((scene) => scene.active));
}

function at({ document: { x, y } }, shown) {
  Object.assign(shown.style, { left: `${x * zoom}px`, top: `${y * zoom}px` });
  return shown;
}

/** A scene with a picture is fitted to the window. */
function drawMap(scene) {
  const src = scene && (canvas.level ?? scene).background.src;
  zoom = src ? Math.min(innerWidth / scene.width, innerHeight / scene.height) : 1;
  const [width, height] = src ? [scene.width * zoom, scene.height * zoom] : [0, 0];
  map.style.cssText = `width: ${width}px; height: ${height}px; background: ${src ? `url("${src}") 0 0 / cover` : "none"}`;
}

function draw() {
  drawMap(canvas.scene);
  const documents = game.scenes.has(canvas.scene?.id) ? canvas.scene.tokens.contents : [];
  for (const [document, token] of placed) {
    if (documents.includes(document)) continue;
    placed.delete(document);
    token._element.remove();
    token.release();
    token.setTarget(false, {});
  }
  for (const document of documents) paint(placed.get(document) ?? place(document));
}

function place(document) {
  const token = new Token(document);
  placed.set(document, token);
  Object.assign(board.appendChild(token._element), {
    onclick: ({ altKey, shiftKey }) =>
      altKey ? token.setTarget(true, { releaseOthers: !shiftKey }) : token.control({ releaseOthers: true }),
    ondblclick: () => document.actor.sheet.render({ force: true }),
    oncontextmenu: () => (token.control({ releaseOthers: true }) && hud.bind(token), false),
  });
  return token;
}

function paint(token) {
  const { document, _element: shown } = token;
  const bars = ["bar1", "bar2"].map((bar) => document.getBarAttribute(bar)).filter((bar) => bar?.max);
  const marks = {
    name: document.name,
    bars: bars.map(({ value, max }) => `${value}/${max}`).join(" "),
    statuses: [...(document.actor?.statuses ?? [])].join(" "),
  };
  Object.assign(at(token, shown).dataset, marks, {
    friendly: document.disposition > 0,
    controlled: controlled.has(token),
    targeted: game.user.targets.has(token),
    hidden: document.hidden,
  });
  shown.hidden = !token.isVisible;
  shown.innerText = Object.values(marks).join("\n");
  const picture = `url("${document.texture.src}") 0 0 / cover`;
  Object.assign(shown.style, { background: picture, scale: zoom, transformOrigin: "0 0", alignContent: "end" });
  Object.assign(shown.style, { color: "white", textShadow: "0 0 3px black, 0 0 3px black", lineHeight: 1 });
}
