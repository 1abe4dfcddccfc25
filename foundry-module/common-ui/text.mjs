/** @type {(key: string) => string} */
let lookUp = (key) => key;

/** @param {(key: string) => string} source The host's way to find a string of lang/ by its full key. */
export function useTexts(source) {
  lookUp = source;
}

/**
 * Interface text, with its `{slots}` filled.
 * @param {string} key Under `EARPIECE.` in one of the files of lang/.
 * @param {Record<string, string|number>} [slots]
 */
export function t(key, slots = {}) {
  return lookUp(`EARPIECE.${key}`).replace(/\{(\w+)\}/g, (slot, name) => String(slots[name] ?? slot));
}
