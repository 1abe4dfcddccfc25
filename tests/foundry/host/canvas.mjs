// Tokens as plain elements: click selects, Alt-click targets, right-click opens the HUD, double-click the sheet.
import { element, enrich, Hooks, only, strict } from "./basics.mjs";
import { changed } from "./documents.mjs";

const board = document.querySelector("#board");
const overlay = document.querySelector("#hud");
const placed = new Map();
const controlled = new Set();

class Token {
  constructor(document) {
    this.document = document;
    this._element = element("div", { className: "token" });
    return strict("Token", this);
  }

  /** Scenes are unlit and use token vision, so a player sees through a token of their own or not at all. */
  get isVisible() {
    const sees = canvas.scene.tokens.contents.some(
      ({ actor, sight }) => actor?.isOwner && sight.enabled && sight.range,
    );
    return game.user.isGM || (sees && !this.document.hidden);
  }

  get center() {
    return { x: this.document.x + 40, y: this.document.y + 40 };
  }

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

  setTarget(targeted, { releaseOthers }) {
    const { targets } = game.user;
    if (releaseOthers) for (const other of targets) if (other !== this) other.setTarget(false, {});
    if (targets.has(this) === targeted) return;
    targets[targeted ? "add" : "delete"](this);
    Hooks.callAll("targetToken", game.user, this, targeted);
    draw();
  }
}

const hud = strict("TokenHUD", {
  object: undefined,
  element: null,
  async bind(token) {
    await hud.close();
    const { actor } = token.document;
    const bar = element("input", {
      className: "attribute",
      ariaLabel: "Bar 1",
      value: token.document.getBarAttribute("bar1")?.value,
    });
    bar.onchange = () => actor.update({ [`system.${token.document.bar1.attribute}.value`]: Number(bar.value) });
    const form = element("form", { id: "token-hud", onsubmit: () => false }, bar);
    overlay.append(at(token, Object.assign(hud, { object: token, element: form }).element));
    Hooks.callAll("renderTokenHUD", hud, form, {}, {});
  },
  async close() {
    hud.element?.remove();
    Object.assign(hud, { object: undefined, element: null });
  },
});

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
  tokens: strict("canvas.tokens", {
    get placeables() {
      return [...placed.values()];
    },
    get controlled() {
      return [...controlled];
    },
  }),
  hud: strict("canvas.hud", { token: hud, bubbles }),
  controls: strict("canvas.controls", {
    pinged: [],
    async drawPing({ x, y }) {
      const token = canvas.tokens.placeables.find(({ center }) => center.x === x && center.y === y);
      canvas.controls.pinged.push(token.document.name);
    },
  }),
});

export function view(scene) {
  canvas.scene = scene ?? null;
  draw();
  Hooks.callAll("canvasReady", canvas);
}

export function startCanvas() {
  for (const kind of ["Token", "Actor", "ActiveEffect"]) changed.addEventListener(kind, draw);
  changed.addEventListener("Scene", ({ detail: { document, data } }) => data.active && view(document));
  view(game.scenes.contents.find((scene) => scene.active));
}

function at({ document: { x, y } }, shown) {
  Object.assign(shown.style, { left: `${x}px`, top: `${y}px` });
  return shown;
}

function draw() {
  const documents = canvas.scene?.tokens.contents ?? [];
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
}
