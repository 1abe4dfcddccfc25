// Everything that differs between Foundry 13 and 14.

const isV13 = () => game.release.generation === 13;

/** @param {{id: string, name: string, img: string}} status */
export function addStatus(status) {
  if (isV13()) CONFIG.statusEffects.push(status);
  else Reflect.set(CONFIG.statusEffects, status.id, status);
}

/** @param {string} kept The one status that stays. */
export function dropStatusesBut(kept) {
  const all = CONFIG.statusEffects;
  if (isV13()) CONFIG.statusEffects = all.filter(({ id }) => id === kept);
  else for (const id of Object.keys(all)) if (id !== kept) Reflect.deleteProperty(all, id);
}

/** @returns {object} Options for a new message that everyone sees, whatever mode the GM rolls in. */
export function inPublic() {
  return isV13() ? { rollMode: "publicroll" } : { messageMode: "public" };
}

/** @param {string} typed What the `chatMessage` hook was given: text on 13, HTML on 14. */
export function chatText(typed) {
  return isV13() ? typed : (new DOMParser().parseFromString(typed, "text/html").body.textContent ?? "");
}

/**
 * On 14 a scene's picture belongs to one of its levels.
 * @param {string} name
 * @param {string} src
 * @returns {object} Fields of a new scene.
 */
export function withBackground(name, src) {
  return isV13() ? { background: { src } } : { levels: [{ _id: "defaultLevel0000", name, background: { src } }] };
}

/**
 * @param {Scene.Implementation} scene
 * @returns {object} Fields of a new token: on 14, the level in view, or else the one that the scene opens on.
 */
export function onFloorOf(scene) {
  if (isV13()) return {};
  const level = (canvas.scene === scene && Reflect.get(canvas, "level")) || Reflect.get(scene, "initialLevel");
  return { level: level.id };
}
