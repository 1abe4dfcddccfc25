// Foundry reads most strings as HTML, and then looks in their text for rolls and links.

const WORD_JOINER = "\u2060";

/**
 * Break up `[[1d6]]`, `@UUID[…]` and web addresses with a character that nobody sees.
 * @param {string} text
 */
export function inert(text) {
  return text.replace(/(?=\[|:\/\/)|(?<=www)(?=\.)/gi, WORD_JOINER);
}

/**
 * @param {string} text
 * @returns {string} HTML that shows the text and does nothing else.
 */
export function plain(text) {
  return foundry.utils.escapeHTML(inert(text));
}

/**
 * @param {"info"|"warn"} level
 * @param {string} text
 */
export function notify(level, text) {
  ui.notifications[level](plain(text));
}
