// Any game term on the screen explains itself. Terms are found in the text where it lies, so nothing is marked up.
import { h } from "../dom.mjs";

/** @import {SeatedElement} from "../seated-element.mjs" */
/** @import {Passage} from "./rules.mjs" */

/** @typedef {{range: Range, passage: Passage}} Term */

const REST_MS = 600;
const REST_ON_CONTROL_MS = 1400; // someone who is about to click is not asking
const CONTROLS = "button, label, summary, a";
const WHOLES = "button, label"; // these, and tiles, may lay something over their text
const NOT_RULES = "q, blockquote, input, textarea, select, .ep-pick, .ep-term, .ep-primer dt";
const GAP_PX = 8;

/**
 * Rest the mouse on a term, tap it, hold a finger on a button, or press ? for each in turn of those where the focus is.
 * @param {SeatedElement} host
 * @param {() => Passage[]} passages
 */
export function explainTerms({ ownerDocument: page, signal }, passages) {
  const note = h("div", { class: "earpiece ep-paper ep-term", role: "status", popover: "manual" });
  let [timer, held] = [0, false];
  /** @type {Term|undefined} */
  let shown;

  /** @param {Term} [term] */
  function show(term) {
    clearTimeout(timer);
    shown?.range.startContainer.parentElement?.classList.remove("ep-explained");
    shown = term;
    note.remove();
    CSS.highlights?.delete("ep-term");
    if (!term) return;
    term.range.startContainer.parentElement?.classList.add("ep-explained");
    CSS.highlights?.set("ep-term", new Highlight(term.range));
    (page.querySelector("dialog:modal") ?? page.body).append(note);
    note.showPopover();
    note.replaceChildren(h("b", {}, term.passage.title), " ", term.passage.text);
    place(note, term.range.getBoundingClientRect());
  }

  /** @param {PointerEvent} event */
  function rest(event) {
    if (shown && isOver(shown.range, event)) return;
    hide();
    const target = within(event);
    if (!target) return;
    const touch = event.pointerType === "touch";
    const wait = !touch && target.closest(CONTROLS) ? REST_ON_CONTROL_MS : REST_MS;
    timer = window.setTimeout(() => {
      show(termAt(event, target, passages()));
      held = touch && Boolean(shown);
    }, wait);
  }

  const hide = () => (shown ? show() : clearTimeout(timer));
  /** @type {(type: string, listener: (event: any) => unknown) => void} */
  const on = (type, listener) => page.addEventListener(type, listener, { signal, capture: true });
  on("pointermove", (event) => event.pointerType !== "touch" && !event.buttons && rest(event));
  on("pointerdown", (event) => {
    held = false;
    hide();
    if (event.pointerType === "touch") rest(event);
  });
  on("pointerup", (event) => {
    clearTimeout(timer);
    const target = within(event);
    if (target && !target.closest(CONTROLS)) show(termAt(event, target, passages()));
  });
  on("pointercancel", () => clearTimeout(timer));
  // A finger that was held on a button has asked about it, and must not press it.
  for (const type of ["click", "contextmenu"]) on(type, (event) => held && swallow(event));
  on("scroll", hide);
  on("keydown", (event) => {
    const [target, last] = [within(event), shown];
    if (event.key === "Shift") return;
    held = false;
    hide();
    if (event.key === "?" && target && !target.matches("input:not([type=radio], [type=checkbox]), textarea")) {
      const terms = termsOf(target.closest(".ep-tile, label") ?? target, passages());
      show(terms[terms.findIndex(({ passage }) => passage === last?.passage) + 1]);
    }
    if (shown || (last && event.key === "Escape")) swallow(event);
  });
  signal.addEventListener("abort", hide);
}

/** @param {Event} event */
function within({ target }) {
  const element = /** @type {Element} */ (target);
  return element.closest?.(".earpiece") ? element : null;
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

/**
 * @param {PointerEvent} point
 * @param {Element} target
 * @param {Passage[]} passages
 */
function termAt(point, target, passages) {
  const whole = target.closest(".ep-tile") ?? target.closest(WHOLES) ?? target;
  const under = target.ownerDocument.elementsFromPoint(point.clientX, point.clientY);
  const holders = under.filter((element) => whole.contains(element));
  return termsIn(holders, passages).find(({ range }) => isOver(range, point));
}

/**
 * @param {Element} root
 * @param {Passage[]} passages
 * @returns {Term[]} The first of each that is in sight.
 */
function termsOf(root, passages) {
  const all = termsIn([root, ...root.querySelectorAll("*")], passages).filter(({ range }) => range.getClientRects()[0]);
  return all.filter((term) => term === all.find(({ passage }) => passage === term.passage));
}

/**
 * @param {Element[]} holders Only their own text is read.
 * @param {Passage[]} passages
 * @returns {Term[]}
 */
function termsIn(holders, passages) {
  const known = new Map(passages.flatMap((passage) => passage.terms.map((term) => [term.toLowerCase(), passage])));
  if (!known.size) return [];
  const longestFirst = [...known.keys()].sort((a, b) => b.length - a.length);
  const pattern = new RegExp(`\\b(${longestFirst.join("|")})(?:e?s|e?d)?\\b`, "gi");
  const texts = holders
    .filter((holder) => !holder.closest(NOT_RULES))
    .flatMap((holder) => [...holder.childNodes].filter(({ nodeType }) => nodeType === Node.TEXT_NODE));
  return texts.flatMap((text) =>
    Array.from(String(text.textContent).matchAll(pattern), ({ 0: said, 1: term, index }) => {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + said.length);
      return { range, passage: /** @type {Passage} */ (known.get(term.toLowerCase())) };
    }),
  );
}

/**
 * @param {Range} range
 * @param {PointerEvent} point
 */
function isOver(range, { clientX: x, clientY: y }) {
  return [...range.getClientRects()].some((box) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom);
}

/**
 * Above the term, clear of a finger, or below where there is no room.
 * @param {HTMLElement} note
 * @param {DOMRect} term
 */
function place(note, term) {
  const { width, height } = note.getBoundingClientRect();
  const { clientWidth } = note.ownerDocument.documentElement;
  const above = term.top - height - GAP_PX;
  note.style.left = `${Math.max(GAP_PX, Math.min(term.left, clientWidth - width - GAP_PX))}px`;
  note.style.top = `${above >= 0 ? above : term.bottom + GAP_PX}px`;
}
