import { h } from "../dom.mjs";
import { panelButton } from "./gm-side.mjs";
import "./my-spy.mjs";
import { tabs } from "./phone-tabs.mjs";
import { foldTickLists } from "./tick-lists.mjs";

/**
 * A phone, either way up: whose turn it is, my spy, and my move under the thumb. The rest is a tab away.
 * Every piece stays on the page, so nothing typed is lost: phone.css picks those of the open tab.
 * @type {import("../table.mjs").Layout}
 */
export function phone(table, pieces) {
  const { name, headline, history, mission, people, sides, casting, bar, feed, box, voice, rules, notices } = pieces;
  const { seat, home, tools } = table;
  Object.assign(bar, { compact: true, takesFocus: false });
  Object.assign(box, { hotkey: null });
  Object.assign(mission, { alone: true });
  table.classList.add("ep-phone");
  document.body.classList.add("ep-handheld"); // dialogs too
  table.signal.addEventListener("abort", () => document.body.classList.remove("ep-handheld"));
  name.classList.add("ep-unseen");
  foldTickLists(bar, table.signal);

  const own = h("div", { class: "ep-row ep-own" }, home, tools, seat.isGM && [history, panelButton(table, table)]);
  return [
    h("header", {}, name, headline, h("earpiece-my-spy", { seat })),
    h("div", { class: "ep-pane" }, own, mission, sides, h("div", { class: "ep-chatter" }, voice, rules), feed, people),
    h("div", { class: "ep-thumb" }, casting, bar),
    box,
    tabs(table),
    notices,
  ];
}
