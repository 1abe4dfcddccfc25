import { shareTyping } from "./banter/typing.mjs";
import { aimedValues } from "./aim.mjs";
import { openDialog } from "./dialog.mjs";
import { firstClick, h } from "./dom.mjs";
import { field, fill, nameOf, readFields } from "./fields.mjs";
import { loadGame } from "./game.mjs";
import { Refusal } from "./link.mjs";
import "./odds.mjs";
import { forgetEdits } from "./patch.mjs";
import { addRealDice, realFaces } from "./real-dice.mjs";
import { t } from "./text.mjs";

/** @import {Child} from "./dom.mjs" */
/** @import {Seat} from "./seat.mjs" */
/** @import {Action, Command, Input, Json, View} from "./types.mjs" */

/**
 * A form that sends once at a time. A refusal shows under it, and what was typed stays.
 * @param {object} form
 * @param {Input[]} form.inputs
 * @param {Child} form.submit What the button says.
 * @param {(values: Json, form: HTMLFormElement) => unknown} form.onSubmit May reject with a Refusal.
 * @param {Json} [form.values] In place of the inputs' defaults.
 * @param {View|null} [form.view] For the names of spies and enemies.
 * @param {boolean} [form.inline] On one line where there is room.
 * @param {Child} [form.beside] More buttons.
 * @param {boolean} [form.clears] Once sent, it goes back to how it was drawn.
 */
export function inputForm({ inputs, submit, onSubmit, values = {}, view, inline, beside, clears }) {
  const fault = h("p", { class: "ep-fault", role: "alert" });
  const form = h(
    "form",
    { class: inline ? "ep-form ep-inline" : "ep-form" },
    inputs.map((input) => field(input, view, values[input.name])),
    inputs.some((input) => input.secret) && unmask(),
    h("div", { class: "ep-row" }, h("button", { class: "ep-primary", onclick: ignoreSecondClick }, submit), beside),
    fault,
  );
  const send = oneAtATime(form, async () => {
    fault.textContent = "";
    try {
      await onSubmit(readFields(form, inputs), form);
      forgetEdits(form);
      if (clears) form.reset();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fault.textContent = error.message;
    }
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send();
  });
  return form;
}

/**
 * An action with all its inputs, and odds that follow them.
 * @param {Seat} seat
 * @param {Action} action
 * @param {object} [options]
 * @param {Json} [options.values]
 * @param {boolean} [options.inline]
 * @param {boolean} [options.realDice] Add blanks for real dice and cards.
 * @param {Child} [options.beside]
 * @param {() => void} [options.done]
 */
export function actionForm(seat, action, { values, inline, realDice, beside, done } = {}) {
  const { view } = seat;
  const command = () => fill(action.command, readFields(form, action.inputs));
  /** @type {HTMLFormElement} */
  const form = inputForm({
    inputs: action.inputs,
    values: values ?? aimedValues(action, seat.targets),
    submit: caption(seat, action, command),
    view,
    inline,
    beside,
    clears: true,
    onSubmit: async (filled) => {
      await seat.play(fill(action.command, { ...filled, ...realFaces(form) })).catch((error) => {
        // Someone else got in first, and the form that would show why has gone.
        if (!form.isConnected) seat.emit("refusal", error);
        throw error;
      });
      done?.();
    },
  });
  shareTyping(seat, form, command);
  if (realDice && action.actor) addRealDice(seat, form, command);
  if (action.warning) form.append(h("p", { class: "ep-warning" }, action.warning));
  if (action.odds) form.append(h("earpiece-odds", { seat, command, detailed: true }));
  return form;
}

/**
 * Open an action's form, or the game's own for that command.
 * @param {Seat} seat
 * @param {Action} action
 * @param {Json} [values]
 */
export async function openAction(seat, action, values) {
  const own = seat.view && (await loadGame(seat.view.game)).forms?.[action.command.type];
  openDialog(titleOf(seat, action), (done) =>
    own ? own(seat, action, done) : actionForm(seat, action, { values, realDice: true, done }),
  );
}

/**
 * One click plays the action, if its defaults and the targets complete it. Otherwise it opens the form.
 * @param {Seat} seat
 * @param {Action} action
 * @param {object} [options]
 * @param {string[]} [options.targets] By default, the seat's targets at the time of the click.
 * @param {boolean} [options.primary]
 * @param {boolean} [options.named] The button says whose action it is.
 * @param {Input[]} [options.shared] Its inputs that the form round the button has blanks for.
 */
export function actionButton(seat, action, { targets, primary, named, shared = [] } = {}) {
  /** @returns {Json} */
  const values = () => ({
    ...aimedValues(action, targets ?? seat.targets),
    ...readFields(button.form ?? button, shared),
  });
  const command = () => fill(action.command, values());
  const button = h(
    "button",
    { type: "button", class: primary ? "ep-primary" : null, title: action.warning, "data-key": keyOf(action) },
    caption(seat, named ? { ...action, label: titleOf(seat, action) } : action, command),
    action.warning && h("span", { class: "ep-cost", role: "img", "aria-label": action.warning }, "⚠"),
  );
  const press = oneAtATime(button, async () => {
    if (!isComplete(action, values())) return openAction(seat, action, values());
    const sent = seat.send(command());
    if (shared.length && button.form) forgetEdits(button.form);
    await sent;
  });
  button.onclick = firstClick(press);
  return button;
}

/**
 * @param {Seat} seat
 * @param {Action} action
 */
export function titleOf({ view }, { actor, label }) {
  return actor ? `${nameOf(view, actor)}: ${label}` : label;
}

/** @param {Action} action */
export function keyOf(action) {
  return JSON.stringify({ ...action.command, question: undefined }); // the focus stays from one question to the next
}

/**
 * In a fight the defaults will do. Elsewhere, a choice that matters is put to the GM first.
 * @param {Action} action
 * @param {Json} values
 */
export function isComplete({ group, inputs }, values) {
  if (group === "turn" || group === "answer") return inputs.every((input) => !input.required || input.name in values);
  return group === "scene" ? inputs.every((input) => !input.required && input.name in values) : !inputs.length;
}

/**
 * @param {Seat} seat
 * @param {Action} action
 * @param {() => Command} command
 */
function caption(seat, { label, cost, odds, actor }, command) {
  return [
    h("span", {}, label),
    cost && h("small", { class: "ep-cost" }, t("form.cost", { cost })),
    odds && h("earpiece-odds", { seat, command, actor }),
  ];
}

/** The screen may be shared, so secrets are typed as dots until this is ticked. */
function unmask() {
  const tick = field({ name: "unmask", kind: "flag", label: t("form.unmask") });
  tick.classList.add("ep-unmask");
  return tick;
}

/**
 * As `firstClick`, for a button that submits its form.
 * @param {MouseEvent} event
 */
function ignoreSecondClick(event) {
  if (event.detail > 1) event.preventDefault();
}

/**
 * Not by disabling the control, which would cost it the keyboard's focus.
 * @param {HTMLElement} control
 * @param {() => Promise<unknown>} work
 */
function oneAtATime(control, work) {
  return async () => {
    if (control.ariaBusy) return;
    control.ariaBusy = "true";
    await work().finally(() => (control.ariaBusy = null));
  };
}
