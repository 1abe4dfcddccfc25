import { h } from "../../dom.mjs";
import { field, fill, readFields } from "../../fields.mjs";
import { inputForm } from "../../forms.mjs";
import { Refusal } from "../../link.mjs";
import { die } from "../../pieces.mjs";
import { t } from "../../text.mjs";
import { key, keyGroup, picked } from "./radios.mjs";

/** @import {Seat} from "../../seat.mjs" */
/** @import {Action, Input, Json, View} from "../../types.mjs" */

/**
 * @param {Seat} seat
 * @param {Action} action Its command is a legal spy to start from.
 * @param {() => void} done
 */
export function builder(seat, { command, inputs, label }, done) {
  return sheetForm(seat, { archetypes: [], gear: [], ...command }, inputs, label, async (sheet, left) => {
    requireSpent(left);
    await seat.play(fill(command, sheet));
    done();
  });
}

/**
 * The builder, opened on a spy at the table. Only what the GM changed is sent.
 * @param {Seat} seat
 * @param {string} target
 * @param {() => void} done
 */
export function rebuilder(seat, target, done) {
  const spy = /** @type {View} */ (seat.view).spies[target];
  return sheetForm(seat, spy, [], t("spyOrDie.builder.save"), async (sheet, left) => {
    const changes = Object.entries(sheet).filter(([name, now]) => JSON.stringify(now) !== JSON.stringify(spy[name]));
    const set = Object.fromEntries(changes);
    if (!changes.length) throw new Refusal("unchanged", t("form.unchanged"));
    if (set.career || set.talents) requireSpent(left);
    await seat.play({ type: "override", target, set });
    done();
  });
}

/** @param {number} left */
function requireSpent(left) {
  if (left > 0) throw new Refusal("points_left", t("spyOrDie.builder.spendAll", { left }));
}

/**
 * Career, talents, archetypes and gear. It cannot overspend.
 * @param {Seat} seat
 * @param {Json} start
 * @param {Input[]} inputs
 * @param {string} submit
 * @param {(sheet: Json, pointsLeft: number) => Promise<void>} save
 */
function sheetForm(seat, start, inputs, submit, save) {
  const { rulebook } = /** @type {View} */ (seat.view);
  const career = () => rulebook.careers[picked(careers, "career")];
  const careers = keyGroup(
    t("spyOrDie.builder.career"),
    "ep-sod-careers",
    Object.entries(rulebook.careers).map(([name, terms]) =>
      key("career", name, name === start.career, terms.label, h("small", {}, t("spyOrDie.builder.terms", terms))),
    ),
  );
  const talents = talentBoard(rulebook, start.talents, () => career().points);
  const archetypes = archetypeList(start.archetypes, () => Math.max(career().archetypes, start.archetypes.length));
  const gear = gearList(rulebook, start.gear);
  careers.onchange = () => [talents, archetypes].forEach((section) => section.refresh());

  const onSubmit = (/** @type {Json} */ values) => {
    const sheet = { talents: talents.ratings, archetypes: archetypes.read(), gear: gear.read() };
    return save({ ...values, career: picked(careers, "career"), ...sheet }, talents.left());
  };
  const form = inputForm({ inputs, submit, onSubmit });
  form.classList.add("ep-sod-builder");
  form.onkeydown = enterMovesOn;
  form.querySelector(".ep-row")?.before(careers, talents.element, archetypes.element, gear.element);
  return form;
}

/**
 * The form is long, so Enter in one of its boxes means "next", and only the button sends it.
 * @param {KeyboardEvent} event
 */
function enterMovesOn(event) {
  const box = /** @type {HTMLInputElement} */ (event.target);
  if (event.key !== "Enter" || event.isComposing || !box.matches("input, select") || !box.form) return;
  event.preventDefault();
  /** @type {HTMLElement[]} */
  const controls = Array.from(box.form.querySelectorAll("input, select, .ep-sod-add"));
  controls[controls.indexOf(box) + 1]?.focus();
}

/**
 * @param {Json} rulebook
 * @param {Record<string, number>} start
 * @param {() => number} points
 */
function talentBoard(rulebook, start, points) {
  const ratings = { ...start };
  const left = () => points() - Object.values(ratings).reduce((sum, rating) => sum + rating);
  const counter = h("output", { class: "ep-tag" });
  const rows = Object.entries(rulebook.talents).map(([talent, { label, skills }]) => {
    const allowed = (/** @type {number} */ step) =>
      (step < 0 || left() > 0) && rulebook.talent_dice[ratings[talent] + step - 1];
    const stepper = (/** @type {number} */ step, /** @type {string} */ sign, /** @type {string} */ name) => {
      const onclick = () => {
        if (allowed(step)) ratings[talent] += step;
        show();
      };
      return h("button", { type: "button", "aria-label": name, onclick }, sign);
    };
    const lower = stepper(-1, "−", t("spyOrDie.builder.lower", { label }));
    const raise = stepper(1, "+", t("spyOrDie.builder.raise", { label }));
    const shown = h("output", { "aria-label": label });
    const draw = () => {
      const sides = rulebook.talent_dice[ratings[talent] - 1];
      const shape = h("span", { "aria-hidden": true }, die({ sides, face: sides }));
      shown.replaceChildren(shape, h("b", {}, ratings[talent]), " ", h("small", {}, `d${sides}`));
      // Not `disabled`, which would cost a button the keyboard's focus.
      lower.ariaDisabled = String(!allowed(-1));
      raise.ariaDisabled = String(!allowed(1));
    };
    const name = h("span", {}, h("b", {}, label), h("small", {}, Object.values(skills).join(", ")));
    return { draw, element: h("li", {}, name, lower, shown, raise) };
  });

  function refresh() {
    // A humbler career takes its points back from the highest talents.
    while (left() < 0) ratings[Object.keys(ratings).reduce((a, b) => (ratings[b] > ratings[a] ? b : a))]--;
    show();
  }

  function show() {
    counter.textContent = t("spyOrDie.builder.left", { left: left() });
    counter.dataset.tone = left() ? "bad" : "good";
    rows.forEach((row) => row.draw());
  }

  show();
  const list = h("ul", { class: "ep-list ep-sod-ratings" }, ...rows.map((row) => row.element));
  return { ratings, left, refresh, element: section(t("spyOrDie.builder.talents"), counter, list) };
}

/**
 * @param {string[]} start
 * @param {() => number} most
 */
function archetypeList(start, most) {
  /** @type {HTMLInputElement[]} Kept while out of sight, so that trying another career loses nothing. */
  const boxes = [];
  const row = h("div", { class: "ep-sod-archetypes" });
  function refresh() {
    while (boxes.length < most()) {
      const name = t("spyOrDie.builder.archetype", { number: boxes.length + 1 });
      const value = start[boxes.length];
      boxes.push(h("input", { "aria-label": name, placeholder: name, value, maxLength: 200, autocomplete: "off" }));
    }
    row.replaceChildren(...boxes.slice(0, most()));
  }
  refresh();
  const read = () => boxes.slice(0, most()).flatMap((box) => box.value.trim() || []);
  return { read, refresh, element: section(t("spyOrDie.builder.archetypes"), false, row) };
}

/**
 * @param {Json} rulebook
 * @param {Json[]} start
 */
function gearList(rulebook, start) {
  /** @type {Input[]} */
  const inputs = rulebook.gear_inputs;
  const list = h("ul", { class: "ep-list ep-sod-gear" });
  const onclick = () => addRow({}).querySelector("input")?.focus();
  const add = h("button", { type: "button", class: "ep-quiet ep-sod-add", onclick }, t("spyOrDie.builder.addGear"));

  /** @param {Json} item */
  function addRow(item) {
    const onclick = () => {
      row.remove();
      add.hidden = false;
      add.focus();
    };
    const drop = { type: "button", class: "ep-quiet", "aria-label": t("spyOrDie.builder.dropGear"), onclick };
    // Under another name than the spy's own fields, which share the form.
    const row = h(
      "li",
      {},
      ...inputs.map((input) => field(inRow(input), null, item[input.name])),
      h("button", drop, "✕"),
    );
    list.append(row);
    add.hidden = list.children.length >= rulebook.most_gear;
    return row;
  }

  start.forEach(addRow);
  const read = () => [...list.children].map((row) => fill({ type: "" }, readFields(row, inputs.map(inRow))).item);
  return { read, element: section(t("spyOrDie.builder.gear"), false, h("div", {}, list, add)) };
}

/** @param {Input} input */
function inRow(input) {
  return { ...input, name: `item.${input.name}`, nullable: !input.required };
}

/**
 * @param {string} title
 * @param {HTMLElement|false} beside
 * @param {HTMLElement} body
 */
function section(title, beside, body) {
  const head = h("p", { class: "ep-row" }, h("b", { class: "ep-label" }, title), beside);
  return h("div", { class: "ep-sod-section", role: "group", "aria-label": title }, head, body);
}
