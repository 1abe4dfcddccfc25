import { h } from "../dom.mjs";
import { notesButton, panelButton } from "./gm-side.mjs";

/**
 * A laptop's screen, fit to be shown to everyone at it. The GM's secrets are behind one button.
 * @type {import("../table.mjs").Layout}
 */
export function desk(table, pieces) {
  const { name, headline, history, mission, people, sides, casting, bar, feed, box, voice, rules, notices } = pieces;
  const { seat, hosted, home, tools } = table;
  const floor = h(
    "div",
    { class: "ep-floor" },
    h("div", { class: "ep-stage" }, headline, mission, !hosted && casting, people, sides, bar),
    h("div", { class: "ep-wire" }, feed, !hosted && box),
  );
  if (hosted) return [floor];
  const gm = seat.isGM && [history, notesButton(table, floor), panelButton(table, floor)];
  return [h("header", { class: "ep-strip" }, home, name, voice, rules, tools, gm), notices, floor];
}
