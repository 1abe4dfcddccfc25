import { h } from "./dom.mjs";
import { t } from "./text.mjs";

/** @import {Meter} from "./game.mjs" */
/** @import {Character, Die} from "./types.mjs" */

/** @typedef {"heart"|"bolt"|"flame"|"dot"} Shape */

/** @type {Record<string, string>} The variation selector keeps a suit from turning into an emoji. */
const SUITS = { S: "♠\ufe0e", H: "♥\ufe0e", D: "♦\ufe0e", C: "♣\ufe0e" };
const MOST_PIPS = 12;

/**
 * A die in its own shape, from d4 to d20. A boosted or floored one wears what it counts for.
 * @param {Pick<Die, "sides"|"face"> & Partial<Die>} roll
 */
export function die({ sides, face, value = face, dropped, exploded, side }) {
  const label = [
    t("pieces.die", { sides, face }),
    value !== face && t("pieces.counts", { value }),
    exploded && t("pieces.exploded"),
    dropped && t("pieces.dropped"),
  ];
  const marks = { "data-dropped": dropped || null, "data-exploded": exploded || null, "data-side": side };
  return picture(
    { class: "ep-die", "data-sides": sides, "data-face": face, ...marks },
    label.filter(Boolean).join(", "),
    [h("b", {}, face), value !== face && h("small", {}, value)],
  );
}

/** @param {string} code Such as `AS`, `10H` or `joker`. */
export function playingCard(code) {
  const [rank, suit] = [code.slice(0, -1), code.slice(-1)];
  const [corner, middle] = code === "joker" ? [t("pieces.joker"), "★"] : [rank, SUITS[suit]];
  const props = { class: "ep-playing-card", "data-suit": code === "joker" ? code : suit };
  return picture(props, cardName(code), [h("small", {}, corner), h("b", {}, middle), h("small", {}, corner)]);
}

/** @param {string} code */
export function cardName(code) {
  if (code === "joker") return t("pieces.joker");
  const rank = code.slice(0, -1);
  const suit = t(`pieces.suits.${code.slice(-1)}`);
  return t("pieces.card", { rank: /\d/.test(rank) ? rank : t(`pieces.ranks.${rank}`), suit });
}

/**
 * A row of tokens, or one token and a number where a row would be too long to count.
 * @param {string} label
 * @param {number} value
 * @param {number} most
 * @param {Shape} [shape]
 */
export function pips(label, value, most, shape = "dot") {
  const length = Math.max(value, most);
  const pip = (/** @type {boolean} */ full) => h("i", { "data-full": full });
  const row =
    length > MOST_PIPS
      ? [pip(value > 0), h("b", {}, `${value}/${length}`)]
      : Array.from({ length }, (_, place) => pip(place < value));
  const spoken = t("pieces.pips", { label, value, most: length });
  return picture({ class: "ep-pips", "data-shape": shape }, spoken, [h("small", {}, label), ...row]);
}

/**
 * @param {Character} character
 * @returns {Meter}
 */
export function hpMeter({ hp, max_hp: max }) {
  return { field: "hp", label: t("pieces.hp"), value: hp, max, shape: "heart" };
}

/**
 * @param {string} text
 * @param {"good"|"bad"|"warn"} [tone]
 */
export function tag(text, tone) {
  return h("span", { class: "ep-tag", "data-tone": tone }, text);
}

/**
 * @param {string} label
 * @param {string|number} value
 */
export function fact(label, value) {
  return h("span", { class: "ep-fact" }, h("small", {}, label), " ", h("b", {}, value));
}

/**
 * @param {Record<string, any>} props
 * @param {string} label
 * @param {(Node|false)[]} children
 */
function picture(props, label, children) {
  return h("span", { ...props, role: "img", "aria-label": label, title: label }, children);
}
