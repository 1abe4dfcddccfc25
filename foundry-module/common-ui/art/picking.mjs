/**
 * Read a table of words once.
 * @param {Record<string, string>} table Pictures, each with the words for it.
 * @returns {(text: string) => string[]} The pictures for the last word of the table in a text, since English puts
 *   the noun last: a lab intern is an intern.
 */
export function pictureFinder(table) {
  /** @type {Map<string, string[]>} */
  const pictures = new Map();
  for (const [picture, words] of Object.entries(table)) {
    for (const word of [picture.replaceAll("-", " "), ...words.split(", ")].filter(Boolean)) {
      pictures.set(word, [...(pictures.get(word) ?? []), picture]);
    }
  }
  const longestFirst = [...pictures.keys()].sort((a, b) => b.length - a.length);
  const anyWord = new RegExp(` (${longestFirst.join("|")})(?:e?s)?(?= )`, "g");
  return (text) => {
    const spaced = ` ${text.toLowerCase().replace(/[^\p{L}']+/gu, " ")} `;
    return pictures.get([...spaced.matchAll(anyWord)].at(-1)?.[1] ?? "") ?? [];
  };
}

/**
 * Always the same for the same name, and the next one along for the next number: Guard 1, Guard 2.
 * @param {string[]} pictures
 * @param {string} name
 */
export function pickFor(pictures, name) {
  return pictures[[...name].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % pictures.length];
}
