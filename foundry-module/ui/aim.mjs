import { picksMany } from "./fields.mjs";
import { gameOf } from "./game.mjs";

/** @import {Seat} from "./seat.mjs" */
/** @import {Action, Input, Json, View} from "./types.mjs" */

const PEOPLE = new Set(["spy", "spies", "enemy", "enemies"]);

/**
 * @param {View} view
 * @returns {string[]} Whoever this viewer can take a turn for.
 */
export function actorsOf(view) {
  return [...new Set(view.actions.flatMap(({ group, actor }) => (group === "turn" && actor ? [actor] : [])))];
}

/**
 * @param {View} view
 * @param {string|null} actor
 * @returns {Action[]} The main one first.
 */
export function turnsOf(view, actor) {
  return view.actions.filter((action) => action.group === "turn" && action.actor === actor);
}

/**
 * @param {Action|undefined} action
 * @returns {Input|undefined} The blank that a target fills.
 */
export function targetInput(action) {
  return action?.group === "turn" ? action.inputs.find((input) => PEOPLE.has(input.kind)) : undefined;
}

/**
 * The seat's aim where it still makes sense, and otherwise the next to act and their likeliest target.
 * @param {Seat} seat
 * @returns {{selected: string|null, targets: string[]}}
 */
export function bestAim({ view, selected, targets }) {
  const actors = view ? actorsOf(view) : [];
  if (!view || !actors.length) return { selected, targets };
  const isDue = (/** @type {string} */ id) => gameOf(view).due?.(view.spies[id] ?? view.enemies[id]);
  const actor =
    actors.find((id) => id === selected) ?? actors.find(isDue) ?? actors.find((id) => hasChoice(view, id)) ?? actors[0];
  const input = turnsOf(view, actor).map(targetInput).find(Boolean);
  const options = input?.options ?? [];
  const kept = targets.filter((id) => options.includes(id));
  return { selected: actor, targets: kept.length ? kept : [input?.default ?? options.slice(0, 1)].flat() };
}

/**
 * An action's defaults, with these targets in place of its own.
 * @param {Action} action
 * @param {string[]} targets
 * @returns {Json}
 */
export function aimedValues(action, targets) {
  const values = Object.fromEntries(action.inputs.filter((i) => i.default != null).map((i) => [i.name, i.default]));
  const input = targetInput(action);
  const hit = targets.filter((id) => input?.options?.includes(id));
  if (input && hit.length) values[input.name] = picksMany(input) ? hit.slice(0, input.max) : hit[0];
  return values;
}

/**
 * Someone left with a single free action has had their turn, and is not picked for the next.
 * @param {View} view
 * @param {string} actor
 */
function hasChoice(view, actor) {
  return turnsOf(view, actor).some((action) => action.odds);
}
