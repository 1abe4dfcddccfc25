/** @typedef {Node|string|number|false|null|undefined} Leaf */
/** @typedef {Leaf|Leaf[]|Leaf[][]} Child */

/**
 * The base of our elements. Foundry 14 has one that keeps its class when Firefox moves it to a detached window.
 * @type {{new(): HTMLElement & {disconnectedCallback?(): void}}}
 */
export const Movable =
  /** @type {any} */ (globalThis).foundry?.applications.elements.AdoptableHTMLElement ?? HTMLElement;

/**
 * Build an element. Strings become text nodes, so nothing passed here is ever read as markup.
 * In `props`, `class`, `role` and dashed names are attributes; the rest are properties, such as `onclick`.
 * @template {string} Tag
 * @param {Tag} tag
 * @param {Record<string, any>} [props]
 * @param {...Child} children
 * @returns {Tag extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[Tag] : HTMLElement}
 */
export function h(tag, props = {}, ...children) {
  const element = document.createElement(tag);
  element.append(...nodes(children));
  for (const [name, value] of Object.entries(props)) {
    if (value == null) continue;
    if (name === "class" || name === "role" || name.includes("-")) element.setAttribute(name, String(value));
    else Reflect.set(element, name, value);
  }
  return /** @type {any} */ (element);
}

/**
 * @param {Child[]} children
 * @returns {(Node|string)[]} Flat, and without the gaps that conditions leave.
 */
export function nodes(children) {
  return children
    .flat(2)
    .filter((child) => child !== false && child != null)
    .map((child) => (typeof child === "number" ? String(child) : child));
}

/**
 * The bridge answers between the halves of a double click, so the second would land on whatever is offered next.
 * @param {() => unknown} act
 * @returns {(event: MouseEvent) => void}
 */
export function firstClick(act) {
  return ({ detail }) => void (detail < 2 && act());
}

/** @returns {string} Unique. `crypto.randomUUID` is missing on plain HTTP, where many players are. */
export function newId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join("");
}
