import { actorTypes } from "../actors/kinds.mjs";
import { connection } from "../connection.mjs";
import { integrate } from "../integration.mjs";
import { mount, panel } from "../screens/panel.mjs";
import { ID } from "../settings.mjs";
import { drawSheet } from "../sheet/parts.mjs";

/** One sheet for both sides of every game: the bridge says which fields there are. */
class CharacterSheet extends foundry.applications.sheets.ActorSheetV2 {
  static DEFAULT_OPTIONS = {
    classes: ["earpiece-window"],
    position: { width: 560, height: 640 },
    window: { resizable: true },
  };

  #panel = panel("sheets", "ep-sheet", (seat) => drawSheet(this.document, seat, connection.rulebook));

  /** @override */
  async _renderHTML() {
    return this.#panel;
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

function registerSheets() {
  foundry.applications.apps.DocumentSheetConfig.registerSheet(foundry.documents.Actor, ID, CharacterSheet, {
    types: actorTypes(),
    makeDefault: true,
    label: "EARPIECE.foundry.sheet.label",
  });
}

integrate("sheets", { hooks: { init: registerSheets } });
