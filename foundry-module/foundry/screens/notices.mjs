// What the dock has to say of the connection, the mission and the evening.
import { h } from "../../common-ui/dom.mjs";
import { openAction } from "../../common-ui/forms.mjs";
import { diceSinceNews } from "../../common-ui/missions/mission.mjs";
import { newDayOffer } from "../../common-ui/new-day.mjs";
import { part } from "../../common-ui/patch.mjs";
import { t } from "../../common-ui/text.mjs";
import { isSet, setStage, stageOf } from "../actors/stage.mjs";
import { connection } from "../connection.mjs";
import { isHousekeeping } from "../housekeeping.mjs";
import { failureReport, failures, guard } from "../integration.mjs";
import { versionCheck } from "../net/diagnosis.mjs";
import { notify } from "../plain.mjs";
import { open } from "./windows.mjs";

/** @import {Child} from "../../common-ui/dom.mjs" */
/** @import {Seat} from "../../common-ui/seat.mjs" */
/** @import {View} from "../../common-ui/types.mjs" */

/** @type {Set<string>} */
const dismissed = new Set();

/** @param {Seat|null} seat */
export function notices(seat) {
  const { isGM } = game.user;
  if (!seat) return isGM ? [failed(), notice("table", t("foundry.down.table"), [setUpButton()])] : [];
  return [isGM && failed(), trouble(seat), story(seat), seat.isGM && !seat.down && newDay(seat)];
}

/** One notice, however many parts have failed and however often. */
function failed() {
  if (!failures.size) return null;
  const parts = Array.from(failures.keys(), (name) => t(`foundry.parts.${name}`)).join(", ");
  const copy = async () => {
    await game.clipboard.copyPlainText(failureReport());
    notify("info", t("foundry.dock.copied"));
  };
  const key = `failed ${parts}`;
  return notice(key, t("foundry.dock.failed", { parts }), [button(t("foundry.dock.copy"), copy), dismissButton(key)]);
}

/** @param {Seat} seat */
function trouble({ down, hello }) {
  const buttons = game.user.isGM ? [setUpButton()] : [];
  if (!down) {
    const version = hello.version && versionCheck(hello.version);
    return game.user.isGM && version && !version.ok && notice("version", version.message, [dismissButton("version")]);
  }
  if (game.user.isGM && !connection.pairing) return notice("down", t("foundry.check.unpaired"), buttons);
  const lost = down.code === "not_found";
  return notice("down", lost ? t("foundry.down.unknown") : `${down.message} ${t("notices.reconnecting")}`, buttons);
}

/**
 * A mission's text is too long for the dock, so each new page of it is offered once.
 * @param {Seat} seat
 */
function story(seat) {
  const { view } = seat;
  if (!view?.mission) return null;
  const { opened, title, scene, scene_title: sceneTitle, over } = view.mission;
  const key = `story ${opened} ${scene} ${over}`;
  const page = over ? t("foundry.dock.debrief") : scene ? sceneTitle : t("mission.briefing");
  const steps = (seat.isGM && guard("staging", stageButtons)(seat, view)) || [];
  if (!steps.length && diceSinceNews(seat.entries)) return null;
  const read = () => {
    if (!steps.length) dismiss(key);
    open("table");
  };
  return notice(key, `${title}: ${page}`, [...steps, button(t("foundry.dock.read"), read), dismissButton(key)]);
}

/**
 * @param {Seat} seat
 * @param {View} view
 */
function stageButtons(seat, view) {
  const begin = !view.mission.scene && view.actions.find(({ command }) => command.type === "enter_scene");
  if (begin) return [button(begin.label, () => seat.send(begin.command))];
  if (!stageOf(view) || isSet(view) || failures.has("staging")) return [];
  const { scene } = canvas;
  const stage = Object.assign(
    button(t("foundry.stage.set"), () => seat.attempt(setStage())),
    { className: "ep-primary" },
  );
  return scene
    ? [stage, button(t("foundry.stage.here"), () => seat.attempt(setStage(canvas.scene ?? undefined)))]
    : [stage];
}

/** @param {Seat} seat */
function newDay(seat) {
  // Opening the evening's first scene is not yet play.
  const entries = seat.entries.filter((entry) => !isHousekeeping(entry));
  const offer = newDayOffer({ view: seat.view, entries });
  if (!offer) return null;
  const start = button(offer.label, () => openAction(seat, offer));
  return notice("day", t("notices.newDay"), [start, dismissButton("day", t("notices.carryOn"))]);
}

/**
 * @param {string} key
 * @param {string} text
 * @param {HTMLElement[]} buttons
 */
export function notice(key, text, buttons) {
  const draw = () => h("div", { class: "ep-row ep-alert", role: "status" }, h("p", {}, text), buttons);
  return !dismissed.has(key) && part(key, [text, buttons.map((one) => one.textContent)], draw);
}

function setUpButton() {
  return button(t("foundry.setup.open"), () => open("setup"));
}

/**
 * @param {string} key
 * @param {string} [label]
 */
export function dismissButton(key, label = t("foundry.dock.dismiss")) {
  return button(label, () => dismiss(key));
}

/** @param {string} key */
function dismiss(key) {
  dismissed.add(key);
  connection.changed();
}

/**
 * @param {Child} label
 * @param {() => unknown} onclick
 * @param {string} [key]
 */
export function button(label, onclick, key) {
  return h("button", { type: "button", onclick, "data-key": key }, label);
}
