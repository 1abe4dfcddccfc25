import { t } from "../../text.mjs";

/** @import {Action, Input, View} from "../../types.mjs" */

/**
 * A blank for each die that an action may roll. The bridge ignores those that it does not need.
 * @param {Action} action
 * @param {View} view
 * @returns {Input[]}
 */
export function realDice(action, view) {
  return dieNames(action, view).map((name) => ({
    name: `dice.${name}`,
    kind: "faces",
    label: t(`spyOrDie.real.${name}`),
  }));
}

/**
 * @param {Action} action
 * @param {View} view
 * @returns {string[]}
 */
function dieNames({ command }, view) {
  if (command.type === "boost" || command.type === "reroll") return [command.die];
  if (command.type !== "check") return [];
  const spy = view.spies[command.spy];
  const task = command.kind === "task";
  const armed = !task && Object.values(view.enemies).some((enemy) => enemy.talent_die || enemy.skill_die);
  const inPlay = {
    talent: true,
    skill: true,
    gear: spy.gear.length,
    lent: spy.lent_die,
    bonus: spy.call?.bonus_die,
    mission: true,
    scenario: task,
    threat: !task,
    enemy_talent: armed,
    enemy_skill: armed,
    enemy_gear: armed,
  };
  return Object.entries(inPlay).flatMap(([name, rolled]) => (rolled ? name : []));
}
