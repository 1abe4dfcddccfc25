import { picksMany } from "./fields.mjs";
import { gameOf } from "./game.mjs";

/** @import {Seat} from "./seat.mjs" */
/** @import {Action, Entry, Input, Json, View} from "./types.mjs" */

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
 * The aim now that play has moved on. Between moves, anyone can be picked.
 * @param {Seat} seat
 * @param {View|null} before
 * @returns {{selected: string, targets: string[]}|undefined} Nothing, if the aim still makes sense.
 */
export function movedOn(seat, before) {
  const { view, selected } = seat;
  if (!view || view === before) return undefined;
  const called = actorsOf(view).find((id) => isDue(view, id) && !isDue(before, id));
  if (called) return actingAs(seat, called);
  if (!selected || !turnsOf(view, selected).length) return undefined;
  if (!canRoll(view, selected)) return actingAs(seat, nextToAct(view));
  const facing = (/** @type {View} */ { spies }) => String(spies[selected] && gameOf(view).facing?.(spies[selected]));
  return before && facing(before) !== facing(view) ? actingAs(seat, selected) : undefined;
}

/**
 * The aim of the turn that an undo took back, so that the same button plays it again.
 * @param {Seat} seat
 * @param {Entry} entry
 */
export function undoneAim({ view, entries, targets }, { role, strikes }) {
  const command = role === "undo" && entries.find(({ seq }) => strikes.includes(seq))?.command;
  if (!command) return undefined;
  const played = (/** @type {Action} */ action) =>
    action.group === "turn" && Object.entries(action.command).every(([name, value]) => command[name] === value);
  const turn = view?.actions.find(played);
  return turn && { selected: turn.actor, targets: [command[targetInput(turn)?.name ?? ""] ?? targets].flat() };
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

/**
 * @param {View} view
 * @returns {string[]} The spies whom the table is waiting for, or "" for the GM.
 */
export function awaited(view) {
  return view.pending ? [view.pending.awaiting ?? ""] : Object.keys(view.spies).filter((id) => isDue(view, id));
}
