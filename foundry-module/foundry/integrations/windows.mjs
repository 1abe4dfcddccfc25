// Our three screens as Foundry's windows, with a settings menu and scene controls that open them.
import { integrate } from "../integration.mjs";
import { mount } from "../screens/panel.mjs";
import { contentOf, frames, open } from "../screens/windows.mjs";
import { ID } from "../settings.mjs";

/** @import {WindowName} from "../screens/windows.mjs" */

/**
 * @param {WindowName} name
 * @param {{width: number, height: number}} position
 */
function windowClass(name, position) {
  class EarpieceWindow extends foundry.applications.api.ApplicationV2 {
    static DEFAULT_OPTIONS = {
      id: `${ID}-${name}`,
      classes: ["earpiece-window"],
      position,
      window: { title: `EARPIECE.foundry.titles.${name}`, icon: "fa-solid fa-user-secret", resizable: true },
    };

    #content = contentOf(name, () => this.close());

    /** @override */
    async _renderHTML() {
      return this.#content;
    }

    /**
     * @override
     * @param {HTMLElement} rendered
     * @param {HTMLElement} content
     */
    _replaceHTML(rendered, content) {
      mount(rendered, content);
    }
  }

  frames.set(name, async () => {
    const shown = foundry.applications.instances.get(`${ID}-${name}`) ?? new EarpieceWindow();
    await shown.render({ force: true });
    return shown.element;
  });
  return EarpieceWindow;
}

function registerWindows() {
  windowClass("table", { width: 940, height: 700 });
  windowClass("gm", { width: 520, height: 640 });
  game.settings.registerMenu(ID, "setup", {
    name: "EARPIECE.foundry.titles.setup",
    label: "EARPIECE.foundry.setup.open",
    hint: "EARPIECE.foundry.setup.hint",
    icon: "fa-solid fa-plug",
    type: windowClass("setup", { width: 720, height: 680 }),
    restricted: true,
  });
}

/** @param {Record<string, foundry.applications.ui.SceneControls.Control>} controls */
function addControls({ tokens }) {
  const tools = (tokens.tools ??= {});
  const icons = /** @type {const} */ ([
    ["table", "fa-user-secret"],
    ["gm", "fa-sliders"],
  ]);
  for (const [window, icon] of icons) {
    const name = `${ID}-${window}`;
    tools[name] = {
      name,
      order: Object.keys(tools).length + 1,
      title: `EARPIECE.foundry.titles.${window}`,
      icon: `fa-solid ${icon}`,
      button: true,
      visible: window === "table" || game.user.isGM,
      onChange: () => open(window),
    };
  }
}

integrate("windows", { hooks: { init: registerWindows, getSceneControlButtons: addControls } });
