import { h } from "../../common-ui/dom.mjs";
import { actionButton, keyOf } from "../../common-ui/forms.mjs";
import { part } from "../../common-ui/patch.mjs";

/** @import {Seat} from "../../common-ui/seat.mjs" */
/** @import {Action} from "../../common-ui/types.mjs" */

/**
 * What one character can do now, for its HUD and its sheet.
 * @param {Seat} seat
 * @param {string} key
 */
export function ownButtons(seat, key) {
  const actions = seat.view?.actions ?? [];
  const own = actions.filter(({ actor, group }) => actor === key && (group === "turn" || group === "answer"));
  return [...own, ...actions.flatMap((action) => asTurnOf(key, action))].map((action, place) =>
    part(keyOf(action), [action, seat.targets], () => h("div", {}, actionButton(seat, action, { primary: !place }))),
  );
}

/**
 * Where enemies take no turns, the GM's actions that set enemies on a spy serve as this enemy's own.
 * @param {string} enemy
 * @param {Action} action
 * @returns {Action[]}
 */
function asTurnOf(enemy, action) {
  const attackers = action.inputs.find(({ kind, required }) => kind === "enemies" && required);
  if (action.group !== "scene" || !attackers?.options?.includes(enemy)) return [];
  const inputs = action.inputs.filter((input) => input !== attackers);
  return [
    { ...action, group: "turn", actor: enemy, inputs, command: { ...action.command, [attackers.name]: [enemy] } },
  ];
}
