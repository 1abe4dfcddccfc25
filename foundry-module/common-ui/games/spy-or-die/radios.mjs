import { h } from "../../dom.mjs";

/** @import {Child} from "../../dom.mjs" */

/**
 * A radio button that looks like a key. It stays a real one, so arrows and screen readers work.
 * @param {string} name
 * @param {string} value
 * @param {boolean} checked
 * @param {...Child} label
 */
export function key(name, value, checked, ...label) {
  const radio = h("input", { type: "radio", name, value, defaultChecked: checked });
  return h("label", { class: "ep-sod-key" }, radio, h("span", {}, ...label));
}

/**
 * @param {string} label
 * @param {string} className
 * @param {...Child} keys
 */
export function keyGroup(label, className, ...keys) {
  return h("div", { class: className, role: "radiogroup", "aria-label": label }, ...keys);
}

/**
 * @param {ParentNode} root
 * @param {string} name
 */
export function picked(root, name) {
  return /** @type {HTMLInputElement|null} */ (root.querySelector(`[name="${name}"]:checked`))?.value ?? "";
}
