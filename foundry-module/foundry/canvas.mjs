// The table on the map: tokens aim, enemies speak in bubbles, and whoever is awaited is pinged.
import { gameOf } from "../common-ui/game.mjs";
import { t } from "../common-ui/text.mjs";
import { characterOf, keyOfToken, tokenOf } from "./actors/figures.mjs";
import { afterHooks } from "./hooks.mjs";
import { notify, plain } from "./plain.mjs";
import { ID } from "./settings.mjs";

/** @import {Seat} from "../common-ui/seat.mjs" */
/** @import {Entry, Line, View} from "../common-ui/types.mjs" */

/**
 * @param {Seat} seat
 * @param {AbortSignal} signal
 */
export function playOnCanvas(seat, signal) {
  afterHooks(["controlToken"], () => seat.aim({ selected: selection() }), signal);
  const target = Hooks.on("targetToken", (user) => void (user.isSelf && seat.aim({ targets: targets() })));
  signal.addEventListener("abort", () => Hooks.off("targetToken", target));
  seat.aim({ selected: selection(), targets: targets() });
  seat.on("line", ({ line }) => bubble(line), signal);

  /** @type {string[]} */
  let before = [];
  const callOut = (/** @type {{view: View, entry?: Entry}} */ { view, entry }) => {
    const question = (/** @type {string} */ key) => `${key} ${view.pending?.action}`;
    for (const key of awaited(view)) if (!before.includes(question(key))) ping(view, key, entry?.by !== view.player);
    before = awaited(view).map(question);
  };
  for (const type of ["hello", "entry"]) seat.on(type, callOut, signal);
}

/**
 * @param {View} view
 * @returns {string[]} The spies whom the table is waiting for, or "" for the GM.
 */
export function awaited(view) {
  if (view.pending) return [view.pending.awaiting ?? ""];
  return Object.keys(view.spies).filter((key) => gameOf(view).due?.(view.spies[key]));
}

function selection() {
  const token = canvas.tokens?.controlled.at(-1);
  return token ? keyOfToken(token.document) : null;
}

function targets() {
  return Array.from(game.user.targets, (token) => keyOfToken(token.document));
}

/** @param {Line} line */
function bubble({ enemy, text }) {
  const token = enemy && tokenOf(enemy);
  if (!token || token.document.hidden || !game.settings.get(ID, "bubbles")) return;
  canvas.hud?.bubbles.say(token, plain(text), { pan: false, requireVisible: true });
}

/**
 * @param {View} view
 * @param {string} key
 * @param {boolean} news False for the user whose own click raised the question.
 */
function ping(view, key, news) {
  const token = tokenOf(key);
  if (token?.isVisible) canvas.controls?.drawPing(token.center, { user: game.user });
  const spy = characterOf(view, key);
  const mine = spy ? spy.owner === game.user.id : game.user.isGM;
  if (mine && news) notify("info", view.pending?.prompt ?? t("foundry.awaited", { name: spy?.name ?? "" }));
}
