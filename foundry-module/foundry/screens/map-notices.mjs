// Where the map and the table differ, and only the GM can say which is right.
import { t } from "../../common-ui/text.mjs";
import { joinCommand } from "../actors/facts.mjs";
import { castId, characterOf, figuresOf, mapInPlay } from "../actors/figures.mjs";
import { defeatedStatus } from "../actors/statuses.mjs";
import { connection } from "../connection.mjs";
import { ID, recall } from "../settings.mjs";
import { button, dismissButton, notice } from "./notices.mjs";

/** @import {Seat} from "../../common-ui/seat.mjs" */
/** @import {Json, View} from "../../common-ui/types.mjs" */
/** @import {Figure} from "../actors/figures.mjs" */

/**
 * @param {Seat} seat
 * @param {View} view
 */
export function mapNotices(seat, view) {
  const { seen = {}, held = [] } = recall("staged", seat.table) ?? {};
  return [leftOut(seat, view, seen), stillFighting(seat, view, held), offStage(view)];
}

/**
 * Tokens in sight whose characters were never made, were removed, or were undone.
 * @param {Seat} seat
 * @param {View} view
 * @param {Json} seen
 */
function leftOut(seat, view, seen) {
  const { rulebook } = connection;
  const waiting = (/** @type {Figure} */ figure) =>
    figure.inSight &&
    figure.id in seen &&
    !(figure.isCast && figure.side === "enemy") && // its scene is over, and its secrets went with it
    !characterOf(view, figure.key) &&
    !figure.actor.statuses.has(defeatedStatus());
  const absent = () => [...figuresOf(view).values()].filter(waiting);
  const names = absent()
    .map((figure) => figure.name)
    .join(", ");
  if (!names || !rulebook) return null;
  const bringIn = async () => {
    for (const figure of absent()) {
      const command = joinCommand(figure, rulebook);
      await (command ? seat.send(command) : figure.actor.sheet?.render(true));
    }
  };
  const key = `absent ${names}`;
  return notice(key, t("foundry.dock.absent", { names }), [
    button(t("foundry.dock.bringIn"), bringIn),
    dismissButton(key),
  ]);
}

/**
 * @param {Seat} seat
 * @param {View} view
 * @param {{ids: string[], hide: boolean}[]} held
 */
function stillFighting(seat, view, held) {
  const keys = Object.keys({ ...view.spies, ...view.enemies });
  const groups = held
    .map(({ ids, hide }) => ({ targets: keys.filter((key) => ids.includes(castId(key))), hide }))
    .filter(({ targets }) => targets.length);
  const inSight = groups.flatMap(({ targets }) => targets.flatMap((key) => characterOf(view, key) ?? []));
  const names = inSight
    .filter(({ hidden, defeated }) => !hidden && !defeated)
    .map(({ name }) => name)
    .join(", ");
  if (!names) return null;
  const takeOut = async () => {
    for (const group of groups) await seat.send({ type: "withdraw", ...group, force: true });
  };
  const key = `held ${names}`;
  return notice(key, t("foundry.dock.held", { names }), [
    button(t("foundry.dock.takeOut"), takeOut),
    dismissButton(key),
  ]);
}

/**
 * A GM who drops tokens on a scene where play is not would wonder why nothing happens.
 * @param {View} view
 */
function offStage(view) {
  const { scene } = canvas;
  if (!scene || scene === mapInPlay() || (scene.active && !view.fight)) return null;
  if (![...figuresOf(view, scene).values()].some(({ placed }) => placed.length)) return null;
  const move = async () => {
    const here = canvas.scene ?? scene;
    await game.settings.set(ID, "map", String(here.id));
    if (!here.active) await here.activate();
  };
  const text = t(view.fight ? "foundry.dock.fightElsewhere" : "foundry.dock.offStage");
  return notice("scene", text, [button(t("foundry.dock.playHere"), move)]);
}
