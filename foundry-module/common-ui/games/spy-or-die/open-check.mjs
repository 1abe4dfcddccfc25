import { h } from "../../dom.mjs";
import { field, nameOf, readField } from "../../fields.mjs";
import { actionButton, keyOf, openAction } from "../../forms.mjs";
import { die, tag } from "../../pieces.mjs";
import { t } from "../../text.mjs";

/** @import {Seat} from "../../seat.mjs" */
/** @import {Action, Die, Input, Json, Pending, View} from "../../types.mjs" */

const DRAWN_HERE = new Set(["boost", "reroll", "climb", "press"]);

/**
 * Spending sits on the dice themselves.
 * @param {Action} action
 */
export function drawsAnswer({ command }) {
  return DRAWN_HERE.has(command.type);
}

/**
 * The open check: every die, both totals, the ladder of outcomes, and what Adrenaline can still do.
 * @param {Seat} seat
 * @param {Action[]} actions
 * @param {{realDice?: boolean}} [options]
 */
export function openCheck(seat, actions, { realDice: byHand = false } = {}) {
  const view = /** @type {View} */ (seat.view);
  const check = /** @type {Pending} */ (view.pending);
  /** @type {(side: string) => HTMLElement[]} */
  const chains = (side) =>
    check.dice
      .filter((/** @type {Json} */ one) => one.side === side)
      .map((/** @type {Json} */ one) => chain(seat, check, one, actions, byHand));
  const good = check.ladder.find((/** @type {Json} */ rung) => rung.outcome === check.outcome)?.good;
  const ways = actions.filter(({ command }) => command.type === "climb" || command.type === "press");
  return h(
    "div",
    { class: "ep-sod-open", "data-flow": check.flow, "data-good": good },
    h(
      "div",
      { class: "ep-sod-sides" },
      side("spy", nameOf(view, check.spy), check.total, check.flow && tag(t("spyOrDie.flow"), "warn"), [
        ...chains("spy"),
        check.bonus !== 0 && h("li", {}, h("span", {}, t("spyOrDie.bonus")), h("b", {}, signed(check.bonus))),
      ]),
      side("director", check.opposition, check.against, floorTag(check), chains("director")),
    ),
    ladder(check),
    h(
      "div",
      { class: "ep-row ep-sod-ways" },
      ways.map((action) => way(seat, action, byHand)),
      seat.isGM && !check.called && talentPicker(seat, view, check),
    ),
  );
}

/**
 * @param {string} name
 * @param {string} title
 * @param {number} total
 * @param {HTMLElement|false} note
 * @param {(HTMLElement|false)[]} rows
 */
function side(name, title, total, note, rows) {
  return h(
    "div",
    { class: "ep-sod-side", "data-side": name },
    h("p", {}, h("b", { class: "ep-sod-total" }, total), " ", h("span", { class: "ep-label" }, title), note),
    h("ul", { class: "ep-list" }, rows),
  );
}

/** @param {Pending} check */
function floorTag(check) {
  const floor = Math.max(...check.dice.map((/** @type {Json} */ one) => one.floor));
  return floor > 1 && tag(t("spyOrDie.floor", { floor }), "bad");
}

/**
 * One die with everything that it has shown, and the ways to change it.
 * @param {Seat} seat
 * @param {Pending} check
 * @param {Json} one
 * @param {Action[]} actions
 * @param {boolean} byHand Whatever rolls asks for its real face first.
 */
function chain(seat, check, one, actions, byHand) {
  const offered = (/** @type {string} */ type) =>
    actions.find(({ command }) => command.type === type && command.die === one.name);
  const [boost, reroll] = [offered("boost"), offered("reroll")];
  const toTop = boost && boost.inputs[0].max === one.to_explode && one.to_explode;

  /** @type {(action: Action, text: string, values: Json, rolls: boolean) => HTMLElement} */
  const spend = (action, text, values, rolls) => {
    const warning = rolls && action.warning;
    const play = () =>
      rolls && byHand ? openAction(seat, action, values) : seat.send({ ...action.command, ...values });
    const props = {
      type: "button",
      "aria-label": [`${one.label}: ${text}`, warning].filter(Boolean).join(". "),
      "data-key": keyOf(action) + rolls,
      title: [action.cost, warning].filter(Boolean).join(". "),
      onclick: (/** @type {MouseEvent} */ event) => (event.detail < 2 || !rolls) && play(),
    };
    const odds = action.odds && h("earpiece-odds", { seat, command: () => action.command });
    return h("button", props, text, warning && h("small", { class: "ep-warning" }, heatNote(action)), odds);
  };

  const keep = one.keep && t(`spyOrDie.keep.${one.keep}`);
  return h(
    "li",
    { "data-die": one.name },
    h(
      "span",
      {},
      one.label,
      " ",
      h("small", { class: "ep-muted" }, [`d${one.sides}`, keep].filter(Boolean).join(", ")),
    ),
    h("span", { class: "ep-dice" }, check.rolls.filter((/** @type {Die} */ roll) => roll.name === one.name).map(die)),
    h(
      "span",
      { class: "ep-sod-spend" },
      boost && toTop !== 1 && spend(boost, "+1", { amount: 1 }, false),
      boost && toTop > 0 && spend(boost, t("spyOrDie.explode", { cost: toTop }), { amount: toTop }, true),
      reroll && spend(reroll, t("spyOrDie.reroll"), {}, true),
    ),
  );
}

/** @param {Action} action */
function heatNote({ command }) {
  return t(command.type === "boost" ? "spyOrDie.drawsHeat" : "spyOrDie.risksHeat");
}

/** @param {Pending} check */
function ladder(check) {
  const rungs = check.ladder.map((/** @type {Json} */ rung) =>
    h(
      "li",
      { "data-good": rung.good, "aria-current": rung.outcome === check.outcome || null },
      h("small", {}, rung.margins),
      h("b", {}, rung.label),
      h("span", {}, rung.summary),
    ),
  );
  const how = check.verdict ? "verdict" : check.check === "defend" ? "enemyMargin" : "margin";
  return h(
    "div",
    { class: "ep-sod-ladder" },
    h("p", { class: "ep-label" }, t(`spyOrDie.${how}`), " ", !check.verdict && h("b", {}, signed(check.margin))),
    h("ol", { class: "ep-list", "aria-label": t("spyOrDie.ladder") }, rungs),
  );
}

/**
 * @param {Seat} seat
 * @param {Action} action
 * @param {boolean} byHand
 */
function way(seat, action, byHand) {
  const button = actionButton(seat, { ...action, warning: undefined });
  const { command } = action;
  if (byHand && command.type === "climb")
    button.onclick = async () => {
      const blanks = await seat.attempt(seat.request("POST", "/dice", { command }));
      if (blanks?.inputs.length) openAction(seat, action);
      else if (blanks) seat.send(command);
    };
  button.classList.add("ep-sod-way");
  button.dataset.verb = action.command.type;
  if (action.warning) button.append(h("small", { class: "ep-warning" }, action.warning));
  return button;
}

/**
 * The Director's say on a check that a player started. The check is worked out again from its dice.
 * @param {Seat} seat
 * @param {View} view
 * @param {Pending} check
 */
function talentPicker(seat, view, check) {
  const { talents } = view.rulebook;
  const options = Object.keys(talents);
  const labels = options.map((talent) => talents[talent].label);
  /** @type {Input} */
  const input = { name: "talent", kind: "choice", label: t("spyOrDie.talent"), required: true, options, labels };
  const picker = field(input, view, check.talent);
  picker.oninput = (event) => event.stopPropagation(); // it shows the check's talent, never a half-made edit
  picker.onchange = () => seat.send({ type: "amend", step: check.action, set: { talent: readField(picker, input) } });
  return picker;
}

/** @param {number} number */
function signed(number) {
  return number > 0 ? `+${number}` : String(number);
}
