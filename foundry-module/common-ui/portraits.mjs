/** @import {Side} from "./game.mjs" */

/** @typedef {[fill: string, outline: string]} Layer A colour and an SVG path on a 48 by 48 canvas. */

export const INK = "#17151a";
/** @type {Layer[]} */
export const SHADES = [
  [INK, "M11 22h26v2l-2 5h-8l-2-4h-2l-2 4h-8l-2-5z"],
  ["#fff9", "M15 24h2l-2 3h-1zM29 24h2l-2 3h-1z"],
];
/** @type {Layer[]} */
export const TUXEDO = [
  [INK, "M5 48q2-11 19-11t19 11z"],
  ["#fff", "M18 37h12l-6 11z"],
  ["#c9372c", "M19 39l10 5v-5l-10 5z"],
];

const FACE = "M13 20a11 11 0 0 1 22 0v8a11 11 0 0 1-22 0z";
const SKINS = {
  spies: ["#f2c9a0", "#d9a273", "#a86f45", "#7a4c2e", "#f7d9c4"],
  enemies: ["#c3cbd4", "#a4b3b0", "#b5aec4"],
};
const COATS = ["#35506e", "#6b4f35", "#3c5a43", "#2a2730", "#e8e2d2", "#5c2f52"];
const BACKDROPS = { spies: ["#8fdcc8", "#a9d3ec", "#ffd873", "#c9bdf2"], enemies: ["#d9584a", "#e07b4f", "#c75a6b"] };
const HATS = [
  "M6 19q18-6 36 0l-1 2H7zM14 18l2-11 8 2 8-2 2 11z",
  "M11 21a13 14 0 0 1 26 0h3v2H8v-2z",
  "M8 12q16-11 32 0l-5 5 3 4H10l3-4z",
  "M12 21q-3-14 12-14t12 14l-4-6q-9 3-16 0z",
];
/** @type {Layer[][]} */
const GLARES = [
  SHADES,
  [
    [INK, "M12 23h24v6H12z"],
    ["#ff5a48", "M15 25h18v2H15z"],
  ],
  [
    [INK, "M15 22l8 3-1 2-8-3zM33 22l-8 3 1 2 8-3zM17 26h3v3h-3zM28 26h3v3h-3z"],
    ["#4a3020", "M24 30q5 0 8 4-5 0-8-2-3 2-8 2 3-4 8-4z"],
  ],
];

/**
 * A mugshot that is always the same for the same name.
 * @param {string} name
 * @param {Side} side
 */
export function mugshot(name, side) {
  const pick = picker(name);
  const coat = pick(COATS);
  /** @type {Layer[]} */
  const body = side === "spies" ? TUXEDO : [[coat, "M3 48q2-12 21-12t21 12z"]];
  const eyes = side === "spies" ? SHADES : pick(GLARES);
  return drawing(name, side, [
    ...body,
    [pick(SKINS[side]), FACE],
    [INK, "M20 34h8v1h-8z"],
    ...eyes,
    [coat, pick(HATS)],
  ]);
}

/**
 * @param {string} name
 * @param {Side} side
 * @param {Layer[]} layers
 */
export function drawing(name, side, layers) {
  const svg = shape("svg", { class: "ep-portrait", viewBox: "0 0 48 48", "aria-hidden": "true" });
  const backdrop = [picker(side + name)(BACKDROPS[side]), "M0 0h48v48H0z"];
  svg.append(...[backdrop, ...layers].map(([fill, d]) => shape("path", { fill, d })));
  return svg;
}

/**
 * @param {string} seed
 * @returns {<T>(options: T[]) => T} Picks that look random and depend only on the seed.
 */
export function picker(seed) {
  let state = [...seed].reduce((sum, letter) => Math.imul(sum, 31) + letter.charCodeAt(0), 7);
  return (options) => {
    state = Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) + 1;
    return options[(state >>> 16) % options.length];
  };
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}
