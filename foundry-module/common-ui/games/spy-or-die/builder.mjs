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
 * The character builder. It cannot overspend, and sends nothing while points are left.
 * @param {Seat} seat
 * @param {Action} action Its command is a legal spy to start from.
 * @param {() => void} done
 */
export function builder(seat, action, done) {
  const { rulebook } = /** @type {View} */ (seat.view);
  const career = () => rulebook.careers[picked(careers, "career")];
  const careers = keyGroup(
    t("spyOrDie.builder.career"),
    "ep-sod-careers",
    Object.entries(rulebook.careers).map(([name, terms]) =>
      key(
        "career",
        name,
        name === action.command.career,
        terms.label,
        h("small", {}, t("spyOrDie.builder.terms", terms)),
      ),
    ),
  );
  const talents = talentBoard(rulebook, action.command.talents, () => career().points);
  const archetypes = archetypeList(() => career().archetypes);
  const gear = gearList(rulebook);
  careers.onchange = () => [talents, archetypes].forEach((section) => section.refresh());

  const form = inputForm({
    inputs: action.inputs,
    submit: action.label,
    async onSubmit(values) {
      if (talents.left()) throw new Refusal("points_left", t("spyOrDie.builder.spendAll", { left: talents.left() }));
      const sheet = { talents: talents.ratings, archetypes: archetypes.read(), gear: gear.read() };
      await seat.play(fill(action.command, { ...values, ...sheet, career: picked(careers, "career") }));
      done();
    },
  });
  form.classList.add("ep-sod-builder");
  form.firstElementChild?.after(careers, talents.element, archetypes.element, gear.element);
  return form;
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
    const allowed = (/** @type {number} */ step) => step <= left() && rulebook.talent_dice[ratings[talent] + step - 1];
    const stepper = (/** @type {number} */ step, /** @type {string} */ sign, /** @type {string} */ name) => {
      const onclick = () => {
        if (allowed(step)) ratings[talent] += step;
        refresh();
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
    counter.textContent = t("spyOrDie.builder.left", { left: left() });
    counter.dataset.tone = left() ? "bad" : "good";
    rows.forEach((row) => row.draw());
  }

  refresh();
  const list = h("ul", { class: "ep-list ep-sod-ratings" }, ...rows.map((row) => row.element));
  return { ratings, left, refresh, element: section(t("spyOrDie.builder.talents"), counter, list) };
}

/** @param {() => number} most */
function archetypeList(most) {
  /** @type {HTMLInputElement[]} Kept while out of sight, so that trying another career loses nothing. */
  const boxes = [];
  const row = h("div", { class: "ep-sod-archetypes" });
  function refresh() {
    while (boxes.length < most()) {
      const name = t("spyOrDie.builder.archetype", { number: boxes.length + 1 });
      boxes.push(h("input", { "aria-label": name, placeholder: name, maxLength: 200, autocomplete: "off" }));
    }
    row.replaceChildren(...boxes.slice(0, most()));
  }
  refresh();
  const read = () => boxes.slice(0, most()).flatMap((box) => box.value.trim() || []);
  return { read, refresh, element: section(t("spyOrDie.builder.archetypes"), false, row) };
}

/** @param {Json} rulebook */
function gearList(rulebook) {
  /** @type {Input[]} */
  const inputs = rulebook.gear_inputs;
  const list = h("ul", { class: "ep-list ep-sod-gear" });
  const add = h("button", { type: "button", class: "ep-quiet", onclick: addRow }, t("spyOrDie.builder.addGear"));

  function addRow() {
    const onclick = () => {
      row.remove();
      add.hidden = false;
      add.focus();
    };
    const drop = { type: "button", class: "ep-quiet", "aria-label": t("spyOrDie.builder.dropGear"), onclick };
    // Under another name than the spy's own fields, which share the form.
    const row = h("li", {}, ...inputs.map((input) => field(inRow(input))), h("button", drop, "✕"));
    list.append(row);
    add.hidden = list.children.length >= rulebook.most_gear;
    row.querySelector("input")?.focus();
  }

  const read = () => [...list.children].map((row) => fill({ type: "" }, readFields(row, inputs.map(inRow))).item);
  return { read, element: section(t("spyOrDie.builder.gear"), add, list) };
}

/** @param {Input} input */
function inRow(input) {
  return { ...input, name: `item.${input.name}` };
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
