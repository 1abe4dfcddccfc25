// Above the hotbar: the action bar, the command box, the voice, and whatever needs the GM's attention.
import "../../common-ui/action-bar.mjs";
import { actorsOf, bestAim } from "../../common-ui/aim.mjs";
import "../../common-ui/banter/voice.mjs";
import { h } from "../../common-ui/dom.mjs";
import { openAction } from "../../common-ui/forms.mjs";
import "../../common-ui/listening/command-box.mjs";
import { newDayOffer } from "../../common-ui/new-day.mjs";
import { part } from "../../common-ui/patch.mjs";
import { t } from "../../common-ui/text.mjs";
import { joinCommand } from "../actors/facts.mjs";
import { characterOf, figuresOf, tokenOf } from "../actors/figures.mjs";
import { defeatedStatus } from "../actors/statuses.mjs";
import { connection } from "../connection.mjs";
import { isHousekeeping } from "../housekeeping.mjs";
import { versionCheck } from "../net/diagnosis.mjs";
import { ID, recall } from "../settings.mjs";
import { dodgeSidebar } from "./dodge.mjs";
import { panel } from "./panel.mjs";
import { open } from "./windows.mjs";

/** @import {Child} from "../../common-ui/dom.mjs" */
/** @import {CommandBox} from "../../common-ui/listening/command-box.mjs" */
/** @import {Seat} from "../../common-ui/seat.mjs" */
/** @import {Figure} from "../actors/figures.mjs" */

const dock = panel("ep-dock", draw);
/** @type {Set<string>} */
const dismissed = new Set();

export function mountDock() {
  Object.assign(dock, { role: "region", ariaLabel: t("foundry.name") });
  (document.querySelector("#ui-bottom") ?? document.body).prepend(dock);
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
  if (!seat) return [game.user.isGM && notice("table", t("foundry.down.table"), [setUpButton()])];
  const ready = Boolean(seat.view);
  const bar = game.settings.get(ID, "bar");
  const unaimed = isUnaimed(seat);
  dock.classList.toggle("ep-unaimed", unaimed);
  return [
    trouble(seat),
    story(seat),
    ...(seat.isGM && !seat.down ? [newDay(seat), leftOut(seat), offStage(seat)] : []),
    bar && unaimed && part("hint", null, () => h("p", { class: "ep-muted" }, t("foundry.dock.select"))),
    ready && bar && part("bar", null, () => h("earpiece-action-bar", { seat })),
    ready && part("box", null, () => h("earpiece-command-box", { seat })),
    ready && part("windows", [seat.isGM, bar], () => windowButtons(seat.isGM, bar)),
    ready && part("voice", null, () => h("earpiece-voice", { seat })),
  ];
}

/**
 * The GM could act for anyone, so the form for a turn stays off the map until they pick someone.
 * @param {Seat} seat
 */
function isUnaimed(seat) {
  if (!seat.isGM || !seat.view || !actorsOf(seat.view).length) return false;
  const { selected } = bestAim(seat);
  return selected !== seat.selected && Boolean(tokenOf(selected));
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
function story({ view }) {
  if (!view?.mission) return null;
  const { opened, title, scene, scene_title: sceneTitle, over } = view.mission;
  const key = `story ${opened} ${scene} ${over}`;
  const page = over ? t("foundry.dock.debrief") : scene ? sceneTitle : t("mission.briefing");
  const read = () => {
    dismiss(key);
    open("table");
  };
  return notice(key, `${title}: ${page}`, [button(t("foundry.dock.read"), read), dismissButton(key)]);
}

/** @param {Seat} seat */
function newDay(seat) {
  // Opening the evening's first scene is not yet play.
  const entries = seat.entries.filter((entry) => !isHousekeeping(entry));
  const offer = newDayOffer(Object.create(seat, { entries: { value: entries } }));
  if (!offer) return null;
  const start = button(offer.label, () => openAction(seat, offer));
  return notice("day", t("notices.newDay"), [start, dismissButton("day", t("notices.carryOn"))]);
}

/**
 * Tokens in sight whose characters were never made, were removed, or were undone.
 * @param {Seat} seat
 */
function leftOut(seat) {
  const { view } = seat;
  const { rulebook } = connection;
  if (!view || !rulebook) return null;
  const seen = recall("staged", seat.table) ?? {};
  const waiting = (/** @type {Figure} */ figure) =>
    figure.inSight &&
    figure.key in seen &&
    !(figure.isCast && figure.side === "enemy") && // its scene is over, and its secrets went with it
    !characterOf(view, figure.key) &&
    !figure.actor.statuses.has(defeatedStatus());
  const absent = () => [...figuresOf(view).values()].filter(waiting);
  const names = absent()
    .map((figure) => figure.name)
    .join(", ");
  const bringIn = async () => {
    for (const figure of absent()) {
      const command = joinCommand(figure, rulebook);
      await (command ? seat.send(command) : figure.actor.sheet?.render(true));
    }
  };
  const key = `absent ${names}`;
  return names
    ? notice(key, t("foundry.dock.absent", { names }), [button(t("foundry.dock.bringIn"), bringIn), dismissButton(key)])
    : null;
}

/**
 * A GM who drops tokens on a scene that is only being viewed would wonder why nothing happens.
 * @param {Seat} seat
 */
function offStage({ view }) {
  const { scene } = canvas;
  if (!view || !scene || scene.active) return null;
  const cast = [...figuresOf(view).values()].some(({ tokens }) => tokens.some((token) => token.parent === scene));
  return (
    cast && notice("scene", t("foundry.dock.offStage"), [button(t("foundry.dock.activate"), () => scene.activate())])
  );
}

/**
 * @param {boolean} isGM
 * @param {boolean} bar
 */
function windowButtons(isGM, bar) {
  return h(
    "div",
    { class: "ep-row ep-windows" },
    button(t("foundry.windows.table"), () => open("table")),
    isGM && button(t("foundry.windows.gm"), () => open("gm")),
    button(bar ? t("foundry.dock.fold") : t("foundry.dock.unfold"), () => game.settings.set(ID, "bar", !bar), "fold"),
  );
}

/**
 * @param {string} key
 * @param {string} text
 * @param {HTMLElement[]} buttons
 */
function notice(key, text, buttons) {
  const draw = () => h("div", { class: "ep-row ep-alert", role: "status" }, h("p", {}, text), buttons);
  return !dismissed.has(key) && part(key, text, draw);
}

function setUpButton() {
  return button(t("foundry.setup.open"), () => open("setup"));
}

/**
 * @param {string} key
 * @param {string} [label]
 */
function dismissButton(key, label = t("foundry.dock.dismiss")) {
  return button(label, () => dismiss(key));
}

/** @param {string} key */
function dismiss(key) {
  dismissed.add(key);
  dock.redraw();
}

/**
 * @param {Child} label
 * @param {() => unknown} onclick
 * @param {string} [key]
 */
function button(label, onclick, key) {
  return h("button", { type: "button", onclick, "data-key": key }, label);
}
