// Above the hotbar: the action bar, the command box, the voice, and whatever needs attention.
import "../../common-ui/action-bar.mjs";
import { actingAs, actorsOf, bestAim } from "../../common-ui/aim.mjs";
import "../../common-ui/banter/voice.mjs";
import { h } from "../../common-ui/dom.mjs";
import { openAction } from "../../common-ui/forms.mjs";
import { gameOf } from "../../common-ui/game.mjs";
import "../../common-ui/listening/command-box.mjs";
import "../../common-ui/missions/goals.mjs";
import { part } from "../../common-ui/patch.mjs";
import "../../common-ui/people.mjs";
import { portrait } from "../../common-ui/portraits.mjs";
import "../../common-ui/questions/rules.mjs";
import { t } from "../../common-ui/text.mjs";
import { characterOf, tokenOf } from "../actors/figures.mjs";
import { connection } from "../connection.mjs";
import { guard, health } from "../integration.mjs";
import { ID } from "../settings.mjs";
import { dodgeSidebar } from "./dodge.mjs";
import { mapNotices } from "./map-notices.mjs";
import { button, notices } from "./notices.mjs";
import { panel } from "./panel.mjs";
import { open } from "./windows.mjs";

/** @import {CommandBox} from "../../common-ui/listening/command-box.mjs" */
/** @import {Seat} from "../../common-ui/seat.mjs" */
/** @import {View} from "../../common-ui/types.mjs" */

const dock = panel("dock", "ep-dock", draw);

export function mountDock() {
  Object.assign(dock, { role: "region", ariaLabel: t("foundry.name") });
  (document.querySelector("#ui-bottom") ?? document.body).prepend(dock);
  health.addEventListener("failure", () => queueMicrotask(() => dock.redraw()));
  dodgeSidebar(dock);
}

export async function focusDock() {
  connection.seat?.aim(bestAim(connection.seat));
  await new Promise(requestAnimationFrame);
  /** @type {HTMLElement|null} */
  const first = dock.querySelector("earpiece-action-bar .ep-primary") ?? dock.querySelector("button");
  first?.focus();
}

/** @returns {CommandBox|null} */
export function commandBox() {
  return dock.querySelector("earpiece-command-box");
}

/** @param {Seat|null} seat */
function draw(seat) {
  const view = seat?.view;
  if (!seat || !view) return notices(seat);
  const bar = game.settings.get(ID, "bar");
  const idle = guard("aiming", whyNoTurn)(seat, view);
  dock.classList.toggle("ep-unaimed", Boolean(idle));
  return [
    ...notices(seat),
    ...((seat.isGM && !seat.down && guard("staging", mapNotices)(seat, view)) || []),
    !seat.isGM && recruiting(seat, view),
    bar && part("goals", null, () => h("earpiece-goals", { seat })),
    bar && idle && part("hint", [idle, bestAim(seat).selected], () => hint(seat, view, idle)),
    bar && part("bar", null, () => h("earpiece-action-bar", { seat, compact: true })),
    bar && !view.fight && part("people", null, () => h("earpiece-people", { seat })),
    part("box", null, () => h("earpiece-command-box", { seat })),
    part("windows", [seat.isGM, bar], () => windowButtons(seat, bar)),
    part("voice", null, () => h("earpiece-voice", { seat })),
  ];
}

/**
 * Nobody rolls in place of the token that is selected. The GM, who could act for anyone, must pick someone.
 * @param {Seat} seat
 * @param {View} view
 * @returns {string|null} Why the form for a turn stays off the map.
 */
function whyNoTurn(seat, view) {
  const { selected } = bestAim(seat);
  if (!actorsOf(view).length || selected === seat.selected) return null;
  const picked = characterOf(view, seat.selected ?? "");
  if (!picked) return seat.isGM && tokenOf(selected) ? t("foundry.dock.select") : null;
  const theirs = !seat.isGM && picked.owner !== view.player;
  return t(`foundry.dock.${theirs ? "notYours" : gameOf(view).spent?.(picked) ? "acted" : "cannot"}`, picked);
}

/**
 * @param {Seat} seat
 * @param {View} view
 * @param {string} why
 */
function hint(seat, view, why) {
  const next = String(bestAim(seat).selected);
  const play = () => {
    tokenOf(next)?.control({ releaseOthers: true });
    seat.aim(actingAs(seat, next));
  };
  const offer = button(t("foundry.dock.play", { name: characterOf(view, next)?.name ?? "" }), play);
  return h("div", { class: "ep-row ep-hint" }, h("p", { class: "ep-muted" }, why), offer);
}

/**
 * A player with no spy takes a ready-made one, or builds their own.
 * @param {Seat} seat
 * @param {View} view
 */
function recruiting(seat, view) {
  const claims = view.actions.filter(({ command }) => command.type === "claim");
  const build = view.actions.find(({ command }) => command.type === "add_spy");
  const draw = () =>
    h(
      "div",
      { class: "ep-row ep-recruiting" },
      h("h2", {}, t("foundry.dock.choose")),
      claims.map(({ command }) => {
        const spy = view.spies[command.target];
        const claim = button([portrait(spy, "spies", gameOf(view), seat), spy.name], () => seat.send(command));
        return Object.assign(claim, { title: spy.appearance });
      }),
      build && button(t("foundry.dock.build"), () => openAction(seat, build)),
    );
  return build && connection.rulebook && part("recruiting", [claims, build], draw);
}

/**
 * @param {Seat} seat
 * @param {boolean} bar
 */
function windowButtons(seat, bar) {
  return h(
    "div",
    { class: "ep-row ep-windows" },
    h("earpiece-rules", { seat }),
    button(t("foundry.windows.table"), () => open("table")),
    seat.isGM && button([t("foundry.windows.gm"), h("earpiece-whisper-dot", { seat })], () => open("gm")),
    button(bar ? t("foundry.dock.fold") : t("foundry.dock.unfold"), () => game.settings.set(ID, "bar", !bar), "fold"),
  );
}
