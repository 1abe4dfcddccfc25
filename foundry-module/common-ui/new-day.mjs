/** @import {Seat} from "./seat.mjs" */

// An evening that runs past midnight is still the same game session.
const BREAK_HOURS = 6;

/**
 * The action that starts a new game session, if this table was last played on another day.
 * @param {Pick<Seat, "view"|"entries">} seat
 */
export function newDayOffer({ view, entries }) {
  const last = entries.at(-1);
  if (!last) return undefined;
  const [then, now] = [new Date(last.time * 1000), new Date()];
  const rested = now.getTime() - then.getTime() > BREAK_HOURS * 3600_000;
  if (!rested || then.toDateString() === now.toDateString()) return undefined;
  return view?.actions.find((action) => action.command.type === "new_session");
}
