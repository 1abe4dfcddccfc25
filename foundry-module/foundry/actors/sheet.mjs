import { connection } from "../connection.mjs";
import { mount, panel } from "../screens/panel.mjs";
import { ID } from "../settings.mjs";
import { actorTypes } from "./model.mjs";
import { drawSheet } from "./sheet-parts.mjs";

/** One sheet for both sides of every game: the bridge says which fields there are. */
class CharacterSheet extends foundry.applications.sheets.ActorSheetV2 {
  static DEFAULT_OPTIONS = {
    classes: ["earpiece-window"],
    position: { width: 520, height: 600 },
    window: { resizable: true },
  };

  #panel = panel("ep-sheet", (seat) => drawSheet(this.document, seat, connection.rulebook));

  /** @override */
  async _renderHTML() {
    return this.#panel;
  }

  /** @override */
  _replaceHTML = mount;
}

export function registerSheets() {
  foundry.applications.apps.DocumentSheetConfig.registerSheet(foundry.documents.Actor, ID, CharacterSheet, {
    types: actorTypes(),
    makeDefault: true,
    label: "EARPIECE.foundry.sheet.label",
  });
}
