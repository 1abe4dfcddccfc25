// Windows, the sidebar and notifications.
import { element, enrich, escapeHTML, Hooks, only, strict } from "./basics.mjs";
import { changed } from "./documents.mjs";

export const instances = new Map();

export class ApplicationV2 {
  static DEFAULT_OPTIONS = { id: "", tag: "div", classes: [], position: {}, window: {} };

  constructor(options = {}) {
    const chain = [];
    for (let link = this.constructor; link.DEFAULT_OPTIONS; link = Object.getPrototypeOf(link))
      chain.unshift(link.DEFAULT_OPTIONS);
    this.options = Object.assign({}, ...chain, options);
    only("ApplicationV2", this.options, [...Object.keys(ApplicationV2.DEFAULT_OPTIONS), "document"]);
    this.element = null;
    // Decided here, before a subclass's fields exist [foundryvtt/foundryvtt#13261].
    const base = ApplicationV2.prototype;
    this.#renderable = this._renderHTML !== base._renderHTML && this._replaceHTML !== base._replaceHTML;
  }

  #renderable;

  async _renderHTML() {}

  _replaceHTML() {}

  get id() {
    return this.options.id;
  }

  get title() {
    return game.i18n.localize(this.options.window.title);
  }

  async render(options) {
    if (!this.#renderable) throw new Error(`The ${this.constructor.name} Application class is not renderable`);
    if (!this.element && options !== true && !options?.force) return this;
    const rendered = await this._renderHTML({}, {});
    const frame = this.element ?? this.#frame();
    this._replaceHTML(rendered, frame.querySelector(".window-content"), {});
    if (!this.element) document.body.append(frame);
    instances.set(this.id, Object.assign(this, { element: frame }));
    return this;
  }

  async close() {
    this.element?.remove();
    this.element = null;
    instances.delete(this.id);
    return this;
  }

  /** On 14 a window can move to a browser window of its own. */
  async detachWindow() {
    const { document: page } = window.open("", "", "width=900,height=700");
    page.head.append(...[...document.querySelectorAll("style, link")].map((style) => style.cloneNode(true)));
    page.body.append(this.element);
  }

  #frame() {
    const { tag, classes, position } = this.options;
    const close = element("button", { type: "button", ariaLabel: "Close Window", onclick: () => this.close() }, "✕");
    const header = element("header", { className: "window-header" }, this.title, close);
    const frame = element(tag, { id: this.id }, header, element("section", { className: "window-content" }));
    frame.classList.add("application", ...classes);
    Object.assign(frame.style, { width: `${position.width}px`, height: `${position.height}px` });
    // A sheet is a form, and Foundry would write whatever it hears of into the document.
    if (tag === "form")
      frame.onchange = frame.onsubmit = (event) => reportError(new Error(`The sheet heard a ${event.type}`));
    return frame;
  }
}

export class ActorSheetV2 extends ApplicationV2 {
  static DEFAULT_OPTIONS = { tag: "form" };

  constructor(options) {
    super(options);
    changed.addEventListener("Actor", ({ detail: { action, document } }) => {
      if (document === this.document) return action === "delete" ? this.close() : this.render();
    });
  }

  get document() {
    return this.options.document;
  }

  get id() {
    return `sheet-${this.document.uuid.replaceAll(".", "-")}`;
  }

  get title() {
    return `${game.i18n.localize(`TYPES.Actor.${this.document.type}`)}: ${this.document.name}`;
  }
}

/** Picks the same picture at once. */
export class FilePicker {
  static implementation = FilePicker;

  constructor(options) {
    only("FilePicker", options, ["type", "current", "callback"]);
    this.browse = async () => options.callback("icons/picked.webp");
  }
}

function notify(className, html) {
  const item = element("li", { className, innerHTML: html });
  document.querySelector("#notifications").append(item);
  setTimeout(() => (item.hidden = true), 2500);
}

const log = document.querySelector(".chat-log");
const rolling = new Set();

const chat = strict("ui.chat", {
  _draw(message) {
    const header = element("header", { className: "message-header" }, message.speaker.alias ?? message.author.name);
    const html = element(
      "li",
      { className: "chat-message" },
      header,
      element("div", { className: "message-content" }, ...enrich(message.isContentVisible ? message.content : "???")),
    );
    html.dataset.messageId = message.id;
    html.classList.toggle("dsn-hide", rolling.has(message.id));
    Hooks.callAll("renderChatMessageHTML", message, html, {});
    return html;
  },

  async _show(message, action) {
    await Promise.resolve();
    const old = log.querySelector(`[data-message-id="${message.id}"]`);
    if (action === "delete") return old?.remove();
    if (!message.isContentVisible && !message.isRoll) return; // a private roll shows as a stub
    if (old) old.replaceWith(chat._draw(message));
    else log.append(chat._draw(message));
  },

  async processMessage(text) {
    const typed = game.release.generation === 13 ? text : `<p>${escapeHTML(text)}</p>`;
    if (!Hooks.call("chatMessage", chat, typed, { user: game.user.id, speaker: {} })) return;
    if (text.startsWith("/")) notify("error", "That is not a valid chat message command.");
    else await foundry.documents.ChatMessage.create({ content: typed });
  },
});

/** Dice So Nice, whose dice stay in the air until a test calls `land`. */
export function diceSoNice() {
  const waiting = [];
  const shown = new Map();
  const dice3d = strict("game.dice3d", {
    thrown: [],
    throwers: [],
    waitFor3DAnimationByMessageID: () => new Promise((resolve) => waiting.push(resolve)),
    land() {
      rolling.clear();
      for (const hidden of log.querySelectorAll(".dsn-hide")) hidden.classList.remove("dsn-hide");
      for (const resolve of waiting.splice(0)) resolve(true);
    },
  });
  changed.addEventListener("ChatMessage", ({ detail: { action, document: message } }) => {
    const fresh = message.rolls.slice(shown.get(message.id) ?? 0);
    shown.set(message.id, message.rolls.length);
    if (action === "create" && fresh.length) rolling.add(message.id);
    const context = { user: message.author };
    if (fresh.length) Hooks.callAll("diceSoNiceRollStart", message.id, context);
    if (fresh.length) dice3d.throwers.push(context.user.name);
    dice3d.thrown.push(...fresh.flatMap((roll) => roll.dice.map((die) => [die.faces, die.results[0].result])));
  });
  return dice3d;
}

const combat = strict("ui.combat", {
  element: document.querySelector("#combat"),
  async render() {
    combat.element.querySelector(".combat-tracker")?.remove();
    combat.element.append(element("p", { className: "combat-tracker" }, "No encounter"));
    Hooks.callAll("renderCombatTracker", combat, combat.element, {}, {});
  },
});

export const ui = strict("ui", {
  chat,
  combat,
  controls: strict("ui.controls", { controls: { tokens: { tools: {} } } }),
  notifications: strict("ui.notifications", {
    info: (html) => notify("info", html),
    warn: (html) => notify("warning", html),
  }),
});

export function drawInterface() {
  const tabs = [...document.querySelectorAll("#sidebar > section")];
  const form = document.querySelector("#chat > form");
  // While another tab is open, the chat box floats beside the sidebar.
  const show = (tab) => {
    for (const other of tabs) other.hidden = other !== tab;
    (tab.id === "chat" ? tab : document.querySelector("#chat-notifications")).append(form);
    Hooks.callAll("changeSidebarTab", {});
  };
  document
    .querySelector("#sidebar > nav")
    .append(...tabs.map((tab) => element("button", { onclick: () => show(tab) }, tab.id)));
  form.onsubmit = (event) => {
    event.preventDefault();
    chat.processMessage(event.target.elements[0].value);
    event.target.reset();
  };
  changed.addEventListener("ChatMessage", async ({ detail: { action, document: message } }) => {
    await chat._show(message, action);
    if (action !== "delete") requestAnimationFrame(() => log.scrollTo(0, log.scrollHeight));
  });
  for (const message of game.messages.contents) chat._show(message, "create");
  combat.render();
  Hooks.callAll("getSceneControlButtons", ui.controls.controls);
  for (const tool of Object.values(ui.controls.controls.tokens.tools).filter((one) => one.visible)) {
    const props = { ariaLabel: game.i18n.localize(tool.title), onclick: (event) => tool.onChange(event, true) };
    document.querySelector("#scene-controls").append(element("button", props, "◆"));
  }
}
