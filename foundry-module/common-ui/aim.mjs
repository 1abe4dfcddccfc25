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
  const actor = actors.find((id) => id === selected) ?? nextToAct(view);
  const input = turnsOf(view, actor).map(targetInput).find(Boolean);
  const options = input?.options ?? [];
  const kept = targets.filter((id) => options.includes(id));
  const wounded = options.find((id) => view.enemies[id]?.hp < view.enemies[id]?.max_hp);
  return { selected: actor, targets: kept.length ? kept : [input?.default ?? wounded ?? options.slice(0, 1)].flat() };
}

/**
 * The aim after picking someone to act. Whoever has a target of their own, such as the enemy they face, turns to it.
 * @param {Seat} seat
 * @param {string} selected
 */
export function actingAs({ view, targets }, selected) {
  const own = view && turnsOf(view, selected).map(targetInput).find(Boolean)?.default;
  return { selected, targets: own?.length ? [own].flat() : targets };
}

/**
 * When the turn passes from one enemy to the next, so does the target, or they would all pile on one spy.
 * @param {Seat} seat
 * @param {{selected: string|null, targets: string[]}} aim
 */
export function spreadOut({ view, selected }, aim) {
  if (aim.selected === selected || !view?.enemies[selected ?? ""] || !view.enemies[aim.selected ?? ""]) return aim;
  const options = targetInput(turnsOf(view, aim.selected)[0])?.options ?? [];
  const next = (options.indexOf(aim.targets[0]) + 1) % options.length;
  return { ...aim, targets: options.slice(next, next + 1) };
}

/**
 * Who should be selected now that play has moved on. Between moves, anyone can be picked.
 * @param {Seat} seat
 * @param {View|null} before
 * @returns {string|undefined} Nobody, if the selection still makes sense.
 */
export function takesOver({ view, selected }, before) {
  if (!view || view === before) return undefined;
  const called = actorsOf(view).find((id) => isDue(view, id) && !isDue(before, id));
  const done = selected !== null && turnsOf(view, selected).length > 0 && !canRoll(view, selected);
  return called ?? (done ? nextToAct(view) : undefined);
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

/** @param {View} view */
function nextToAct(view) {
  const actors = actorsOf(view);
  return actors.find((id) => isDue(view, id)) ?? actors.find((id) => canRoll(view, id)) ?? actors[0];
}

/**
 * @param {View|null} view
 * @param {string} actor
 */
export function isDue(view, actor) {
  const character = view?.spies[actor] ?? view?.enemies[actor];
  return character && gameOf(view).due?.(character);
}

/**
 * Someone who is left with only a free action has had their turn.
 * @param {View} view
 * @param {string} actor
 */
function canRoll(view, actor) {
  return turnsOf(view, actor).some((action) => action.odds);
}
