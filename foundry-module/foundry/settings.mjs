/** @import {Json} from "../common-ui/types.mjs" */

export const ID = "earpiece";

/** A game system owns the world's statuses, actor types and encounters. Under another one we only add to them. */
export function onOurSystem() {
  return game.system.id === `${ID}-system`;
}

/**
 * @param {() => void} reconnect
 * @param {() => void} redraw
 */
export function registerSettings(reconnect, redraw) {
  const { settings } = game;
  // The pairing code holds the GM's token, and only the client scope is out of the players' reach.
  settings.register(ID, "pairing", { scope: "client", config: false, type: String, default: "", onChange: reconnect });
  settings.register(ID, "table", { scope: "world", config: false, type: String, default: "", onChange: reconnect });
  settings.register(ID, "map", { scope: "world", config: false, type: String, default: "", onChange: redraw });
  settings.register(ID, "rules", { scope: "world", config: false, type: Object, default: {} });
  settings.register(ID, "posted", { scope: "world", config: false, type: Object, default: {} });
  settings.register(ID, "staged", { scope: "world", config: false, type: Object, default: {}, onChange: redraw });
  for (const key of /** @type {const} */ (["bar", "bubbles"])) {
    const [name, hint] = ["name", "hint"].map((text) => `EARPIECE.foundry.settings.${key}.${text}`);
    settings.register(ID, key, {
      name,
      hint,
      scope: "client",
      config: true,
      type: Boolean,
      default: true,
      onChange: redraw,
    });
  }
}

/**
 * How far the world has got with a table. What was noted for another table does not count.
 * @param {"posted"|"staged"} key
 * @param {string} table
 * @returns {Json|undefined}
 */
export function recall(key, table) {
  /** @type {Json} */
  const noted = game.settings.get(ID, key);
  return noted.table === table ? structuredClone(noted.value) : undefined;
}

/**
 * @param {"posted"|"staged"} key
 * @param {string} table
 * @param {Json} value
 */
export async function remember(key, table, value) {
  if (JSON.stringify(recall(key, table)) !== JSON.stringify(value)) await game.settings.set(ID, key, { table, value });
}
