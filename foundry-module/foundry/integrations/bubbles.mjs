// Enemies speak in bubbles, and whoever is awaited is pinged.
import { awaited } from "../../common-ui/aim.mjs";
import { t } from "../../common-ui/text.mjs";
import { characterOf, tokenOf } from "../actors/figures.mjs";
import { guard, integrate } from "../integration.mjs";
import { notify, plain } from "../plain.mjs";
import { ID } from "../settings.mjs";

/** @import {Seat} from "../../common-ui/seat.mjs" */
/** @import {Entry, Line, View} from "../../common-ui/types.mjs" */

/**
 * @param {Seat} seat
 * @param {AbortSignal} signal
 */
function speakOnCanvas(seat, signal) {
  seat.on("line", guard("bubbles", bubble), signal);
  /** @type {string[]} */
  let before = [];
  const callOut = (/** @type {{view: View, entry?: Entry}} */ { view, entry }) => {
    const question = (/** @type {string} */ key) => `${key} ${view.pending?.action}`;
    const fresh = awaited(view).filter((key) => !before.includes(question(key)));
    before = awaited(view).map(question);
    for (const key of fresh) guard("bubbles", ping)(view, key, entry?.by !== view.player);
  };
  for (const type of ["hello", "entry"]) seat.on(type, callOut, signal);
}

/** @param {{line: Line}} message */
async function bubble({ line: { enemy, text } }) {
  const token = enemy && tokenOf(enemy);
  if (!token || token.document.hidden || !game.settings.get(ID, "bubbles")) return;
  await canvas.hud?.bubbles.say(token, plain(text), { pan: false, requireVisible: true });
}

/**
 * @param {View} view
 * @param {string} key
 * @param {boolean} news False for the user whose own click raised the question.
 */
async function ping(view, key, news) {
  const spy = characterOf(view, key);
  const mine = spy ? spy.owner === game.user.id : game.user.isGM;
  if (mine && news) notify("info", view.pending?.prompt ?? t("foundry.awaited", { name: spy?.name ?? "" }));
  const token = tokenOf(key);
  if (token?.isVisible) await canvas.controls?.drawPing(token.center, { user: game.user });
}

integrate("bubbles", { seat: speakOnCanvas });
