import { h, newId } from "./dom.mjs";
import { t } from "./text.mjs";

/** @import {Command, Input, Json, View} from "./types.mjs" */

const MANY = new Set(["choices", "spies", "enemies"]);
const ONE = new Set(["choice", "spy", "enemy"]);

/** @param {Input} input */
export const picksMany = (input) => MANY.has(input.kind);

/** @param {Input} input A list with room for one is picked like any single thing. */
const picksOne = (input) => ONE.has(input.kind) || (picksMany(input) && input.max === 1);

/**
 * A labelled control for an input of any kind.
 * @param {Input} input
 * @param {View|null} [view] For the names of spies and enemies.
 * @param {any} [value]
 */
export function field(input, view, value = input.default) {
  const { kind, name, label } = input;
  if (kind === "flag") return tick(label, { name, defaultChecked: Boolean(value) });
  if (picksMany(input) && !picksOne(input)) {
    const ticks = optionsOf(input, view).map(([option, text]) =>
      tick(text, { name, value: JSON.stringify(option), defaultChecked: Boolean(value?.includes(option)) }),
    );
    return h("fieldset", { class: "ep-field", "data-kind": kind }, h("legend", {}, label), h("div", {}, ticks));
  }
  const control = picksOne(input) ? select(input, view, [value].flat()[0]) : h("input", typed(input, value));
  Object.assign(control, { name, id: newId(), required: Boolean(input.required) });
  const marks = { "data-kind": picksOne(input) ? "choice" : kind, "data-secret": input.secret || null };
  return h("div", { class: "ep-field", ...marks }, h("label", { htmlFor: control.id }, label), control);
}

/**
 * What a field holds: `undefined` when it is empty, or null where the input allows that.
 * @param {ParentNode} root
 * @param {Input} input
 * @returns {any}
 */
export function readField(root, input) {
  /** @type {HTMLInputElement[]} */
  const controls = Array.from(root.querySelectorAll(`[name="${CSS.escape(input.name)}"]`));
  if (input.kind === "flag") return controls[0].checked;
  const isPicked = (/** @type {HTMLInputElement} */ control) => control.checked ?? control.value !== "";
  if (picksMany(input)) return controls.filter(isPicked).map((control) => JSON.parse(control.value));
  const text = controls[0].value.trim();
  if (!text) return input.nullable ? null : undefined;
  if (ONE.has(input.kind)) return JSON.parse(text);
  if (input.kind === "number") return Number(text);
  if (input.kind === "faces") return text.match(/\d+/g)?.map(Number);
  return input.kind === "words" ? text.split(/\s*,\s*/).filter(Boolean) : text;
}

/**
 * The values worth sending, by input name. An optional field that was left empty or unticked says nothing.
 * @param {ParentNode} root
 * @param {Input[]} inputs
 * @returns {Json}
 */
export function readFields(root, inputs) {
  const values = inputs.map((input) => {
    const value = readField(root, input);
    const blank = value === false || value?.length === 0;
    return [input.name, blank && !input.required && input.default == null ? undefined : value];
  });
  return Object.fromEntries(values.filter(([, value]) => value !== undefined));
}

/**
 * A command with its inputs filled in. A dotted name fills a nested field.
 * @param {Command} command
 * @param {Json} values
 * @returns {Command}
 */
export function fill(command, values) {
  const filled = structuredClone(command);
  for (const [name, value] of Object.entries(values)) {
    const path = name.split(".");
    path.slice(0, -1).reduce((inner, key) => (inner[key] ??= {}), filled)[path[path.length - 1]] = value;
  }
  return filled;
}

/**
 * @param {View|null|undefined} view
 * @param {string} id A spy or an enemy.
 */
export function nameOf(view, id) {
  return (view?.spies[id] ?? view?.enemies[id])?.name ?? id;
}

/**
 * @param {Input} input
 * @param {View|null} [view]
 * @returns {[any, string][]}
 */
function optionsOf({ kind, options = [], labels = [] }, view) {
  const text = (/** @type {any} */ option) =>
    kind.startsWith("choice") ? String(option).replaceAll("_", " ") : nameOf(view, option);
  return options.map((option, place) => [option, labels[place] ?? text(option)]);
}

/**
 * @param {string} label
 * @param {Json} props
 */
function tick(label, props) {
  return h("label", { class: "ep-tick" }, h("input", { type: "checkbox", ...props }), label);
}

/**
 * @param {Input} input
 * @param {View|null|undefined} view
 * @param {any} value
 */
function select(input, view, value) {
  const optional = !input.required && (input.nullable || input.default == null);
  return h(
    "select",
    {},
    optional && h("option", { value: "" }, t("form.none")),
    optionsOf(input, view).map(([option, text]) =>
      h("option", { value: JSON.stringify(option), defaultSelected: option === value }, text),
    ),
  );
}

/**
 * @param {Input} input
 * @param {any} value
 */
function typed({ kind, label, min, max }, value) {
  const box = { autocomplete: "off", defaultValue: Array.isArray(value) ? value.join(", ") : (value ?? "") };
  if (kind === "number") return { ...box, type: "number", min, max };
  if (kind === "faces") return { ...box, inputMode: "numeric", pattern: "[0-9, ]*", title: t("form.faces") };
  return kind === "words" ? { ...box, placeholder: t("form.words") } : { ...box, maxLength: max, placeholder: label };
}
