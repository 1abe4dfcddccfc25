// Windows, the sidebar and notifications.
import { element, enrich, escapeHTML, Hooks, only, strict } from "./basics.mjs";
import { tracker } from "./combat.mjs";
import { rolling } from "./dice-so-nice.mjs";
import { changed } from "./documents.mjs";

// dnd5e module/dice/basic-roll.mjs
export const instances = new Map();

// Overriding `_renderHTML` and `_replaceHTML`: crucible module/dice/standard-check-dialog.mjs.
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

// crucible module/applications/sheets/base-actor-sheet.mjs. Without the Handlebars mixin: types only.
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

/** Picks the same picture at once. dnd5e module/applications/api/application-v2-mixin.mjs */
export class FilePicker {
  static implementation = FilePicker;

  constructor(options) {
    only("FilePicker", options, ["type", "current", "callback"]);
    this.browse = async () => options.callback("icons/picked.webp");
  }
}

// The message is HTML: types, client/applications/ui/notifications.
function notify(className, html) {
  const item = element("li", { className, innerHTML: html });
  document.querySelector("#notifications").append(item);
  setTimeout(() => (item.hidden = true), 2500);
}

const log = document.querySelector(".chat-log");

const chat = strict("ui.chat", {
  // The hook, `.message-content` and `isContentVisible`: crucible module/documents/chat-message.mjs.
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

  // The hook: dnd5e dnd5e.mjs. HTML on 14: narrator-tools module/api.mjs.
  async processMessage(text) {
    const typed = game.release.generation === 13 ? text : `<p>${escapeHTML(text)}</p>`;
    if (!Hooks.call("chatMessage", chat, typed, { user: game.user.id, speaker: {} })) return;
    if (text.startsWith("/")) notify("error", "That is not a valid chat message command.");
    else await foundry.documents.ChatMessage.create({ content: typed });
  },
});

export const ui = strict("ui", {
  chat,
  combat: tracker,
  controls: strict("ui.controls", { controls: { tokens: { tools: {} } } }),
  notifications: strict("ui.notifications", {
    info: (html) => notify("info", html),
    warn: (html) => notify("warning", html),
  }),
});

export function drawInterface() {
  // `#chat-message` in `#chat-notifications`, and `.sidebar-popout`: crlngn-ui src/styles/{ui-right,vars}.css.
  // `changeSidebarTab`: types, client/hooks. `collapseSidebar`: dice-tray src/module/dice-calculator.js.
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
  tracker.render();
  // Tools by name, with `button` and `onChange`: game-master-screen scripts/scene-controls.js.
  Hooks.callAll("getSceneControlButtons", ui.controls.controls);
  for (const tool of Object.values(ui.controls.controls.tokens.tools).filter((one) => one.visible)) {
    const props = { ariaLabel: game.i18n.localize(tool.title), onclick: (event) => tool.onChange(event, true) };
    document.querySelector("#scene-controls").append(element("button", props, "◆"));
  }
}
