import { actorsOf, awaited } from "./aim.mjs";
import { nameOf } from "./fields.mjs";
import { t } from "./text.mjs";

/** @import {View} from "./types.mjs" */

/**
 * Whom the table is waiting for, as a player would be told.
 * @param {View} view
 * @returns {{text?: string, mine?: string}} `mine` changes each time that this player is called on.
 */
export function whoseTurn(view) {
  const waitingFor = awaited(view);
  const canAct = actorsOf(view).length > 0 && (view.fight || !view.mission?.over);
  if (waitingFor.some((id) => view.spies[id]?.owner === view.player)) {
    return view.pending ? { text: t("turn.call"), mine: view.pending.action } : { text: t("turn.yours"), mine: "due" };
  }
  if (waitingFor.length) {
    const who = waitingFor.map((id) => (id ? nameOf(view, id) : t("bar.gm"))).join(", ");
    return { text: t("bar.waiting", { who }) };
  }
  if (canAct) return view.fight ? { text: t("turn.yours"), mine: "fight" } : { text: t("turn.free") };
  return {};
}
