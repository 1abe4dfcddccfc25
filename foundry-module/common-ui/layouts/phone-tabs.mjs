import { h } from "../dom.mjs";
import { t } from "../text.mjs";
import { whoseTurn } from "../turn.mjs";

/** @import {View} from "../types.mjs" */

const TABS = ["play", "scene", "sides", "talk"];

/**
 * A phone's tabs follow the game: to a new scene, to the move when its player is called on, and back again.
 * @param {import("../table.mjs").Table} table
 */
export function tabs(table) {
  const buttons = TABS.map((tab) => h("button", { name: tab, onclick: () => open(tab) }, t(`phone.${tab}`)));
  const scene = buttons[TABS.indexOf("scene")];
  /** @type {string|undefined} Where a question found them. */
  let interrupted;
  /** @type {ReturnType<typeof standingOf>|undefined} */
  let before;

  /** @param {string} tab */
  function open(tab) {
    table.dataset.tab = tab;
    interrupted = undefined;
    for (const button of buttons) button.ariaPressed = String(button.name === tab);
    if (tab === "scene") scene.classList.remove("ep-news");
  }

  /** @param {View} view */
  function follow(view) {
    const now = standingOf(view);
    const from = interrupted ?? table.dataset.tab;
    if (now.called) {
      if (now.called !== before?.called) {
        open("play");
        interrupted = from;
      }
    } else if (now.scene && (now.scene !== before?.scene || before?.called === "casting")) open("scene");
    else if (interrupted && !view.pending) open(view.fight ? "play" : interrupted);
    if (now.story !== before?.story && table.dataset.tab !== "scene") scene.classList.add("ep-news");
    before = now;
  }

  open("play");
  table.on("view", follow);
  table.on("say", () => open("talk"));
  if (table.seat.view) follow(table.seat.view);
  return h("nav", {}, buttons);
}

/** @param {View} view */
function standingOf(view) {
  const { mission, player, spies, pending, fight } = view;
  const casting = player && !Object.values(spies).some((spy) => spy.owner === player && !spy.defeated);
  const called = player ? whoseTurn(view).mine : (pending?.action ?? (fight ? "fight" : undefined));
  return {
    called: casting && !mission?.over ? "casting" : called,
    scene: mission && `${mission.opened} ${mission.scene} ${mission.over}`,
    story: mission
      ? JSON.stringify([mission, view.actions.some(({ command }) => command.type === "move_on")])
      : undefined,
  };
}
