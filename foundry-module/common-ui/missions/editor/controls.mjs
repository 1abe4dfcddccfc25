// One value's control, from its schema.
import { h, newId } from "../../dom.mjs";
import { t } from "../../text.mjs";

/** @import {Json} from "../../types.mjs" */

/**
 * A value in the mission. `set` is told whether only words changed, which cannot make a scene more dangerous.
 * @typedef {{schema: Json, label: string, value: any, required?: boolean, set: (value: any, words?: boolean) => void}} Slot
 */

const ONE_LINE = 200;
const A_PAGE = 4000;
const LARGEST = 1e9;

/** @param {Json} schema */
export const typesOf = (schema) => [schema.type ?? []].flat();

/** @param {Json} schema */
export const isPage = (schema) => schema.maxLength >= A_PAGE;

/** @param {string} name */
export function spoken(name) {
  return name[0].toUpperCase() + name.slice(1).replaceAll(/[_-]/g, " ");
}

/**
 * @param {Json} schema
 * @param {any} value
 */
export function wordFor(schema, value) {
  if (typeof value === "boolean") return t(value ? "editor.yes" : "editor.no");
  return schema["x-labels"]?.[schema.enum.indexOf(value)] ?? spoken(String(value));
}

/**
 * @param {Slot} slot
 * @param {{personas?: Record<string, string>, undecided?: boolean, beside?: Node|false, bare?: boolean}} options
 *   An `undecided` flag can also be left alone. A `bare` control's label is for screen readers.
 */
export function control(slot, { personas = {}, undecided, beside, bare }) {
  const { schema, label, required } = slot;
  const types = typesOf(schema);
  if (types.includes("boolean") && !undecided) {
    return tick(label, slot.value ?? schema.default ?? false, schema.description, (ticked) =>
      slot.set(ticked === (schema.default ?? false) ? undefined : ticked),
    );
  }
  const kind = schema.enum || types.includes("boolean") ? "choice" : types.includes("integer") ? "number" : "words";
  const input = { choice, number, words }[kind](slot);
  Object.assign(input, { id: newId(), required: Boolean(required) });
  const offers =
    schema["x-control"] === "persona" && h("datalist", { id: newId() }, Object.entries(personas).map(offer));
  if (offers) input.setAttribute("list", offers.id);
  const field = h(
    "div",
    { class: "ep-field", "data-holds": input.localName === "textarea" ? "prose" : kind },
    h("label", { htmlFor: input.id, class: bare ? "ep-unseen" : null }, label),
    input,
    offers,
    beside,
  );
  if (!schema["x-null"]) return field;
  input.disabled = slot.value === null;
  const none = tick(schema["x-null"], input.disabled, undefined, (ticked) => {
    Object.assign(input, { disabled: ticked, value: "" });
    slot.set(ticked ? null : undefined);
  });
  return [field, none];
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {string|undefined} title
 * @param {(ticked: boolean) => void} set
 */
export function tick(label, checked, title, set) {
  /** @type {HTMLInputElement} */
  const box = h("input", { type: "checkbox", checked, onchange: () => set(box.checked) });
  return h("label", { class: "ep-tick", title }, box, label);
}

/** @param {[string, string]} persona */
const offer = ([value, title]) => h("option", { value }, title);

/** @param {Slot} slot */
function choice({ schema, value = schema.default, set, required }) {
  const flag = { enum: [true, false], "x-blank": t("editor.usual") };
  const rule = schema.enum ? schema : flag;
  const options = /** @type {any[]} */ (rule.enum).filter((option) => option !== null);
  const blank = rule["x-blank"] ?? t(required ? "editor.choose" : "form.none");
  /** @type {HTMLSelectElement} */
  const select = h(
    "select",
    { title: schema.description, onchange: () => set(select.value ? options[Number(select.value)] : undefined) },
    !("default" in schema) && h("option", { value: "" }, blank),
    options.map((option, place) => h("option", { value: place, selected: option === value }, wordFor(rule, option))),
  );
  return select;
}

/** @param {Slot} slot */
function number({ schema, value, set }) {
  const whole = () => Math.max(-LARGEST, Math.min(LARGEST, Math.trunc(input.valueAsNumber)));
  /** @type {HTMLInputElement} */
  const input = h("input", {
    ...{ type: "number", min: schema.minimum, max: schema.maximum, title: schema.description },
    // The arrows must start from the usual value, so it is shown as the value.
    value: value === null ? "" : (value ?? schema.default),
    placeholder: schema.default,
    oninput: () => set(input.value ? whole() : undefined),
  });
  return input;
}

/**
 * No `maxLength`, which would cut a paste short in silence: the bridge says when a text is too long.
 * @param {Slot} slot
 */
function words({ schema, value, set }) {
  const listed = typesOf(schema).includes("array");
  const prose = schema.maxLength > ONE_LINE && !schema["x-control"] && !schema["x-row"];
  const isTooLong = (text = "") => !listed && [...(text ?? "")].length > schema.maxLength;
  let blank = !value;
  /** @type {HTMLInputElement|HTMLTextAreaElement} */
  const input = h(prose ? "textarea" : "input", {
    value: [value ?? ""].flat().join(", "),
    placeholder: schema.description,
    autocomplete: "off",
    "aria-invalid": isTooLong(value),
    rows: prose ? (isPage(schema) ? 5 : 2) : null,
    "data-page": isPage(schema) || null,
    oninput() {
      // Word processors paste line breaks and marks of their own.
      const text = input.value.replace(/[\v\f]/g, "\n").replace(/[^\P{Cc}\n\t]|\p{Cs}/gu, "");
      set(listed ? text.split(",").map((part) => part.trim()) : text, !blank && Boolean(text));
      blank = !text;
      input.ariaInvalid = String(isTooLong(text));
    },
  });
  return input;
}
