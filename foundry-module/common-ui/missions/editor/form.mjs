// A part of a mission as a form, from its schema alone.
import { h, nodes } from "../../dom.mjs";
import { gameOf } from "../../game.mjs";
import { openGallery } from "../../gallery.mjs";
import { addressOf, pictureOf } from "../../portraits.mjs";
import { t } from "../../text.mjs";
import { button, tool } from "../buttons.mjs";
import { control, isPage, spoken, typesOf } from "./controls.mjs";
import { hearButton } from "./hearing.mjs";
import { suggestButton } from "./suggestion.mjs";

/** @import {Child} from "../../dom.mjs" */
/** @import {Json} from "../../types.mjs" */
/** @import {Desk} from "./desk.mjs" */

/**
 * Where in the mission a form is.
 * @typedef {{desk: Desk, speaker?: Json, undecided?: boolean, side?: "spies"|"enemies"}} Where
 */

/** @type {WeakSet<object>} The rows that are unfolded, which outlasts a redraw. */
export const unfolded = new WeakSet();

/**
 * The plain fields first, then what the players hear beside what is secret, then the rows, then what is folded away.
 * @param {Where} where
 * @param {Json} schema
 * @param {Json} holder
 * @param {string[]} [names] By default, all of its fields.
 * @returns {Child[]}
 */
export function form(where, schema, holder, names = Object.keys(schema.properties ?? {})) {
  const of = (/** @type {string} */ name) => schema.properties[name];
  const draw = (/** @type {string[]} */ some = []) => some.flatMap((name) => field(where, schema, holder, name));
  const { "": open = [], ...groups } = Object.groupBy(names, (name) => of(name)["x-group"] ?? "");
  const placeOf = (/** @type {string} */ name) =>
    of(name)["x-seen"] ??
    (of(name).items || (of(name).properties && !schema.required?.includes(name)) ? "rows" : "plain");
  const { plain, aloud, secret = [], rows } = Object.groupBy(open, placeOf);
  // Beside a page that is read aloud goes only the page of notes, so that the rows stay in sight.
  const [beside, below] = [true, false].map((wanted) =>
    secret.filter((name) => (isPage(of(name)) || !aloud?.map(of).some(isPage)) === wanted),
  );
  const side = (/** @type {string} */ seen, /** @type {string[]} */ some = []) =>
    some.length > 0 &&
    h(
      "div",
      { class: "ep-seen", "data-seen": seen, role: "group", "aria-label": t(`editor.seen.${seen}`) },
      h("p", { class: seen === "secret" ? "ep-stamp" : "ep-label" }, t(`editor.seen.${seen}`)),
      draw(some),
    );
  return [
    plain && h("div", { class: "ep-fields" }, draw(plain)),
    Boolean(aloud || beside.length) &&
      h("div", { class: "ep-seen-sides" }, side("aloud", aloud), side("secret", beside)),
    ...draw(rows),
    side("secret", below),
    ...Object.entries(groups).map(([title, some]) => fold(title, draw(some), !open.length)),
  ];
}

/**
 * @param {Where} where
 * @param {Json} parent
 * @param {Json} holder
 * @param {string} name
 * @returns {HTMLElement|HTMLElement[]}
 */
function field(where, parent, holder, name) {
  const schema = parent.properties[name];
  const [label, required] = [schema.title ?? spoken(name), parent.required?.includes(name)];
  if (schema.properties) {
    const inside = form({ ...where, undecided: !required }, schema, (holder[name] ??= {}));
    return required
      ? h("fieldset", { class: "ep-rows" }, legend(label, schema), ...inside)
      : fold(label, inside.flat(2));
  }
  if (schema.items && !typesOf(schema).includes("string")) {
    return list(name === "spies" ? { ...where, side: name } : where, schema, label, (holder[name] ??= []), name);
  }
  return valueOf(where, { schema, label, required }, holder, name);
}

/**
 * @param {Where} where
 * @param {{schema: Json, label: string, required?: boolean}} slot
 * @param {any} holder
 * @param {string|number} key
 */
function valueOf({ desk, speaker, undecided }, slot, holder, key) {
  /** @type {(value: any, words?: boolean) => void} */
  const set = (value, words) => {
    holder[key] = value;
    desk.changed(words);
  };
  const beside = slot.schema["x-seen"] === "aloud" && hearButton(desk, slot.label, speaker, () => holder[key]);
  const options = { personas: desk.game.personas, undecided, beside, bare: typeof key === "number" };
  return control({ ...slot, value: holder[key], set }, options);
}

/**
 * @param {string} title
 * @param {Child} content
 */
function fold(title, content, open = false) {
  return h("details", { open }, h("summary", {}, title), h("div", { class: "ep-fields" }, content));
}

/**
 * @param {Where} where
 * @param {Json} schema
 * @param {string} label
 * @param {any[]} items
 * @param {string} name
 */
function list(where, schema, label, items, name) {
  const { desk } = where;
  const rows = h("ol", { class: "ep-list" });
  const add = button(
    `+ ${schema["x-add"] ?? t("editor.add", { label })}`,
    () => {
      items.push(schema.items.properties ? {} : "");
      if (schema.items.properties && headOf(schema.items).length < 2) unfolded.add(items.at(-1));
      draw();
      /** @type {HTMLElement} */ (rows.children[items.length - 1].querySelector("input, textarea, select")).focus();
    },
    { class: "ep-quiet ep-add", "data-repeats": "" },
  );

  /** @param {number} place */
  function row(place) {
    const item = items[place];
    const called = `${label} ${place + 1}`;
    const remove = () => {
      desk.remove(items, place, item.name ?? called);
      draw();
      add.focus();
    };
    const raise = () => {
      items.splice(place - 1, 0, ...items.splice(place, 1));
      desk.changed();
      draw();
      /** @type {HTMLElement} */ (rows.children[place - 1].querySelector(".ep-raise:enabled") ?? add).focus();
    };
    const tools = [
      tool("↑", t("editor.up", { name: called }), raise, { class: "ep-quiet ep-tool ep-raise", disabled: !place }),
      tool("✕", t("editor.remove", { name: called }), remove),
    ];
    const content = schema.items.properties
      ? record(where, schema.items, item, tools, name === "people" ? place + 1 : 0)
      : h(
          "div",
          { class: "ep-row-head" },
          valueOf(where, { schema: schema.items, label: called }, items, place),
          tools,
        );
    return h("li", { "aria-label": called }, content);
  }

  function draw() {
    rows.replaceChildren(...items.map((_, place) => row(place)));
    add.hidden = items.length >= schema.maxItems;
  }

  draw();
  return h("fieldset", { class: "ep-rows" }, legend(label, schema), rows, add);
}

/**
 * @param {string} label
 * @param {Json} schema
 */
function legend(label, { description }) {
  return h("legend", {}, h("b", {}, label), " ", description && h("small", {}, description));
}

/**
 * The fields that show while a row is folded.
 * @param {Json} schema
 */
function headOf({ properties, required = [] }) {
  const shows = (/** @type {string} */ name) => required.includes(name) || properties[name]["x-row"];
  return Object.keys(properties).filter((name) => shows(name) && !properties[name].properties);
}

/**
 * @param {Where} outer
 * @param {Json} schema
 * @param {Json} item
 * @param {HTMLElement[]} tools
 * @param {number} person Its place among the scene's people, if it is one.
 */
function record(outer, schema, item, tools, person) {
  const { desk } = outer;
  const names = Object.keys(schema.properties);
  const [picture, persona] = ["picture", "persona"].map((kind) =>
    names.find((name) => schema.properties[name]["x-control"] === kind),
  );
  const where = { ...outer, undecided: false, speaker: persona ? item : outer.speaker };
  const head = headOf(schema);
  const rest = names.filter((name) => !head.includes(name) && name !== picture);
  const inside = h("div", { class: "ep-stack ep-unfolded" });
  const show = () => {
    more.ariaExpanded = String(unfolded.has(item));
    inside.replaceChildren(...nodes(unfolded.has(item) ? form(where, schema, item, rest) : []));
  };
  const toggle = () => {
    if (!unfolded.delete(item)) unfolded.add(item);
    show();
  };
  const more = button(t("editor.more"), toggle, { class: "ep-quiet ep-more", "data-repeats": "" });
  // A row that lacks something out of sight starts unfolded.
  if (rest.some((name) => schema.required?.includes(name) && !item[name])) unfolded.add(item);
  show();
  const line = h(
    "div",
    { class: "ep-row-head" },
    picture && face(where, item, picture),
    h("div", { class: "ep-fields" }, ...head.map((name) => field(where, schema, item, name))),
    person > 0 && suggestButton(desk, schema, item, person),
    persona && hearButton(desk, t("editor.voice"), item),
    rest.length > 0 && more,
    tools,
  );
  return [line, inside];
}

/**
 * @param {Where} where
 * @param {Json} item
 * @param {string} name
 */
function face({ desk, side = "enemies" }, item, name) {
  const image = h("img", { class: "ep-portrait", alt: "" });
  const draw = () => {
    image.src = addressOf(pictureOf(desk.likeness(item), side, gameOf({ game: desk.mission.game })));
  };
  const choose = (/** @type {string} */ picture) => {
    item[name] = picture;
    desk.changed(true);
    draw();
  };
  const label = t("pictures.title");
  const pick = button(image, () => openGallery(choose, () => null), {
    class: "ep-face",
    title: label,
    "aria-label": label,
  });
  queueMicrotask(() => pick.closest("li")?.addEventListener("change", draw));
  draw();
  return pick;
}
