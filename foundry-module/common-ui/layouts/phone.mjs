import { h } from "../dom.mjs";
import { t } from "../text.mjs";
import { panelButton } from "./gm-side.mjs";
import "./my-spy.mjs";
import { foldTickLists } from "./tick-lists.mjs";

const TABS = ["play", "scene", "sides", "talk"];

/**
 * A phone, either way up: whose turn it is, my spy, and my move under the thumb. The rest is a tab away.
 * Every piece stays on the page, so nothing typed is lost: phone.css picks those of the open tab.
 * @type {import("../table.mjs").Layout}
 */
export function phone(table, pieces) {
  const { name, headline, history, mission, sides, casting, bar, feed, box, voice, rules, notices } = pieces;
  const { seat, home, tools } = table;
  Object.assign(bar, { compact: true, takesFocus: false });
  Object.assign(box, { hotkey: null });
  table.classList.add("ep-phone");
  foldTickLists(bar, table.signal);

  const buttons = TABS.map((tab) => h("button", { name: tab, onclick: () => open(tab) }, t(`phone.${tab}`)));
  const open = (/** @type {string} */ tab) => {
    table.dataset.tab = tab;
    for (const button of buttons) button.ariaPressed = String(button.name === tab);
    buttons[TABS.indexOf(tab)].classList.remove("ep-news");
  };
  const flag = (/** @type {string} */ tab) =>
    buttons[TABS.indexOf(tab)].classList.toggle("ep-news", table.dataset.tab !== tab);

  // A new scene is there to be read, until its reader is called on.
  let told = seat.view?.mission;
  table.on("view", ({ mission: now }) => {
    const moved = now && ["opened", "scene", "over"].some((field) => now[field] !== told?.[field]);
    if (moved && headline.dataset.side !== "mine" && casting.hidden) open("scene");
    else if (now && JSON.stringify(now) !== JSON.stringify(told)) flag("scene");
    told = now;
  });
  table.on("turn", (called) => {
    if (!called) return;
    const wasOnScene = table.dataset.tab === "scene";
    open("play");
    if (wasOnScene) flag("scene");
  });
  open("play");

  const own = h(
    "div",
    { class: "ep-row ep-own" },
    home,
    name,
    tools,
    seat.isGM && [history, panelButton(table, table)],
  );
  return [
    h("header", {}, headline, h("earpiece-my-spy", { seat })),
    h("div", { class: "ep-pane" }, own, mission, sides, h("div", { class: "ep-chatter" }, voice, rules), feed),
    h("div", { class: "ep-thumb" }, casting, bar),
    box,
    h("nav", {}, buttons),
    notices,
  ];
}
