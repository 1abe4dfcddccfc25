import { shareTyping } from "../../banter/typing.mjs";
import { aimedValues } from "../../aim.mjs";
import { h } from "../../dom.mjs";
import { fill, nameOf, readFields } from "../../fields.mjs";
import { inputForm } from "../../forms.mjs";
import { carryText } from "../../patch.mjs";
import { addRealDice, realFaces } from "../../real-dice.mjs";
import { t } from "../../text.mjs";
import { key, keyGroup, picked } from "./radios.mjs";

/** @import {Seat} from "../../seat.mjs" */
/** @import {Action, Character, Input, Json, View} from "../../types.mjs" */

/** @type {WeakMap<Seat, Map<string, Json>>} What each spy picked last, so that doing it again is one click. */
const habits = new WeakMap();

/**
 * Pick, then roll: the kind of check, its skill and its gear, with odds that follow every pick.
 * @param {Seat} seat
 * @param {Action[]} offers One for each kind of check that the spy can roll, and again with Savant.
 * @param {{targets: string[], realDice: boolean, compact: boolean}} options
 */
export function checkForm(seat, offers, { targets, realDice, compact }) {
  const turns = offers.filter(({ command }) => !command.savant);
  const options = { targets, realDice, compact, savant: turns.length < offers.length };
  const view = /** @type {View} */ (seat.view);
  const id = turns[0].command.spy;
  const { call } = view.spies[id];
  const habit = habitOf(seat, id);
  const first = turns.find((turn) => turn.command.kind === habit.kind) ?? turns[0];
  let form = kindForm(seat, first, options);

  const kinds = turns.map((turn) => {
    const { kind } = turn.command;
    const tab = key(`kind:${id}`, kind, turn === first, t(`spyOrDie.kinds.${kind}`));
    tab.onchange = () => {
      habit.kind = kind;
      const old = form;
      old.replaceWith((form = kindForm(seat, turn, options)));
      carryText(old, form);
    };
    return tab;
  });
  const heading = call ? callOut(view, call) : kinds.length > 1 && keyGroup(t("spyOrDie.kind"), "ep-sod-kinds", kinds);
  return h("div", { class: "ep-sod-check" }, heading, form);
}

/**
 * @param {Seat} seat
 * @param {string} id
 */
function habitOf(seat, id) {
  const all = habits.get(seat) ?? new Map();
  habits.set(seat, all);
  if (!all.has(id)) all.set(id, {});
  return /** @type {Json} */ (all.get(id));
}

/**
 * @param {View} view
 * @param {Json} call
 */
function callOut(view, call) {
  const names = call.enemies.map((/** @type {string} */ id) => nameOf(view, id)).join(", ");
  const talent = view.rulebook.talents[call.talent].label;
  const bonus = [call.bonus_die && `+d${call.bonus_die}`, call.bonus && `${call.bonus > 0 ? "+" : ""}${call.bonus}`];
  return h(
    "p",
    { class: "ep-sod-call", "data-kind": call.kind },
    h("b", {}, [t(`spyOrDie.calls.${call.kind}`, { talent }), ...bonus].filter(Boolean).join(" ")),
    names && h("span", {}, t("spyOrDie.against", { names })),
    call.description && h("q", {}, call.description),
  );
}

/**
 * @param {Seat} seat
 * @param {Action} action
 * @param {{targets: string[], realDice: boolean, compact: boolean, savant: boolean}} options
 */
function kindForm(seat, action, { targets, realDice, compact, savant }) {
  const view = /** @type {View} */ (seat.view);
  const { spy: id, kind } = action.command;
  const habit = habitOf(seat, id);
  const values = { ...aimedValues(action, kind === "attack" ? targets : []), ...habit[kind] };
  const [open] = action.inputs; // the skills that are left to try
  if (!open.options?.includes(values.skill)) values.skill = open.default;
  /** @type {Input[]} */
  const inputs = action.inputs
    .filter((input) => compact || input.name !== "skill")
    .map((input) =>
      compact && kind === "attack" && input.kind === "enemies" && targets.length < 2 ? { ...input, max: 1 } : input,
    );
  if (savant) inputs.push({ name: "savant", kind: "flag", label: t("spyOrDie.savant") });
  const command = () => fill(action.command, { skill: picked(form, "skill"), ...readFields(form, inputs) });
  const odds = (/** @type {Json} */ props) => h("earpiece-odds", { seat, command, ...props });

  /** @type {HTMLFormElement} */
  const form = inputForm({
    inputs,
    values,
    view,
    inline: true,
    submit: [h("span", {}, t("spyOrDie.roll")), odds({})],
    async onSubmit(filled) {
      const skill = filled.skill ?? picked(form, "skill");
      await seat.play(fill(action.command, { ...filled, ...realFaces(form), skill }));
      habit[kind] = { skill, gear: filled.gear ?? null };
    },
  });
  const oddsWith = (/** @type {string} */ skill) => odds({ command: () => ({ ...command(), skill }) });
  if (!compact) {
    const keys = skills(view, view.spies[id], values.skill, oddsWith);
    for (const radio of keys.querySelectorAll("input")) radio.disabled = !open.options?.includes(radio.value);
    form.prepend(keys);
    form.append(odds({ detailed: true }));
  }
  form.querySelector("[name=talent] [value='']")?.replaceChildren(t("spyOrDie.usual"));
  shareTyping(seat, form, command);
  if (realDice) addRealDice(seat, form, command);
  // Attackers are not targets, so ticking them must not move the seat's aim.
  if (kind === "defend") form.addEventListener("change", (event) => event.stopPropagation());
  return form;
}

/**
 * The twelve skills under their talents. Skills of one talent roll the same die, so they share one chance.
 * @param {View} view
 * @param {Character} spy
 * @param {string} chosen
 * @param {(skill: string) => HTMLElement} oddsWith
 */
function skills(view, spy, chosen, oddsWith) {
  const groups = Object.entries(view.rulebook.talents).map(([talent, { label, skills: own }]) =>
    h(
      "div",
      {},
      h(
        "p",
        {},
        h("span", { class: "ep-label" }, label, " ", h("b", {}, `d${spy.talent_dice[talent]}`)),
        oddsWith(Object.keys(own)[0]),
      ),
      Object.entries(own).map(([skill, name]) => key("skill", skill, skill === chosen, name)),
    ),
  );
  return keyGroup(t("spyOrDie.skill"), "ep-sod-skills", groups);
}
