import { h } from "../../common-ui/dom.mjs";
import { actionButton, keyOf } from "../../common-ui/forms.mjs";
import { part } from "../../common-ui/patch.mjs";
import { keyOfToken } from "../actors/figures.mjs";
import { panel } from "./panel.mjs";

/** @import {Seat} from "../../common-ui/seat.mjs" */
/** @import {Action} from "../../common-ui/types.mjs" */

/**
 * A token's own actions, with their odds, under its HUD.
 * @param {{object?: {document: TokenDocument.Implementation}|null}} hud
 * @param {HTMLElement} html
 */
export function showActions({ object: token }, html) {
  html.querySelector(".ep-hud")?.remove();
  if (token) html.append(panel("ep-hud", (seat) => (seat ? draw(seat, keyOfToken(token.document)) : [])));
}

/**
 * @param {Seat} seat
 * @param {string} key
 */
function draw(seat, key) {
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
