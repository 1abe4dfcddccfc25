// The turn order, in the combat tracker. It is drawn from the table, so it needs no encounter.
import { awaited } from "../../common-ui/aim.mjs";
import { h } from "../../common-ui/dom.mjs";
import { actionButton } from "../../common-ui/forms.mjs";
import { gameOf } from "../../common-ui/game.mjs";
import { part, readout } from "../../common-ui/patch.mjs";
import { hpMeter, pips, tag } from "../../common-ui/pieces.mjs";
import { t } from "../../common-ui/text.mjs";
import { tokenOf } from "../actors/figures.mjs";
import { connection } from "../connection.mjs";
import { integrate } from "../integration.mjs";
import { panel } from "../screens/panel.mjs";
import { onOurSystem } from "../settings.mjs";

/** @import {Seat} from "../../common-ui/seat.mjs" */
/** @import {Character, View} from "../../common-ui/types.mjs" */

const MOST_BUTTONS = 4; // the action bar has them all

/**
 * @param {unknown} _
 * @param {HTMLElement} html
 */
function showOrder(_, html) {
  // Foundry's own list could only disagree with ours, unless another system has a use for it.
  const look = onOurSystem() ? "ep-tracker ep-alone" : "ep-tracker";
  const content = html.querySelector(".window-content") ?? html; // popped out, it comes with its window's frame
  if (!content.querySelector(".ep-tracker")) content.prepend(panel("tracker", look, draw));
}

/** @param {Seat|null} seat */
function draw(seat) {
  const view = seat?.view;
  if (!seat || !view || !connection.rulebook) return [];
  const { side: acting = null, text = view.name } = gameOf(view).headline?.(view) ?? {};
  const scene = view.actions.filter((action) => action.group === "scene").slice(0, MOST_BUTTONS);
  const head = h("header", { class: "ep-row" }, h("h2", {}, text), gameOf(view).status?.(view));
  return [
    readout("head", head),
    scene.length > 0 &&
      !view.pending &&
      part("scene", scene, () =>
        h(
          "div",
          { class: "ep-row" },
          scene.map((action) => actionButton(seat, action)),
        ),
      ),
    .../** @type {const} */ (["spies", "enemies"]).flatMap((side) => [
      part(side, side === acting, () => h("h3", { "aria-current": side === acting }, t(`roster.${side}`))),
      ...Object.entries(view[side])
        .filter(([, { hidden, away }]) => !hidden && !away)
        .map(([key, character]) => {
          const state = stateOf(view, key, character);
          return part(`:${key}`, [character.name, hpMeter(character), state], () => row(key, character, state));
        }),
    ]),
  ];
}

/**
 * @param {View} view
 * @param {string} key
 * @param {Character} character
 */
function stateOf(view, key, character) {
  if (character.defeated) return "defeated";
  if (awaited(view).includes(key)) return "awaited";
  return gameOf(view).spent?.(character) ? "acted" : null;
}

/**
 * @param {string} key
 * @param {Character} character
 * @param {string|null} state
 */
function row(key, character, state) {
  const { label, value, max, shape } = hpMeter(character);
  return h(
    "button",
    { type: "button", class: "ep-combatant", "data-key": key, "data-state": state, onclick: () => pick(key) },
    h("b", {}, character.name),
    state && tag(t(`foundry.tracker.${state}`), state === "awaited" ? "warn" : undefined),
    pips(label, value, max, shape),
  );
}

/**
 * Select someone who can act now, and target anyone else.
 * @param {string} key
 */
function pick(key) {
  const { seat } = connection;
  const token = tokenOf(key);
  const acts = seat?.view?.actions.some(({ actor, group }) => actor === key && group === "turn");
  if (token?.isVisible && acts) token.control({ releaseOthers: true });
  else if (token?.isVisible) token.setTarget(true, { releaseOthers: true });
  seat?.aim(acts ? { selected: key } : { targets: [key] });
}

integrate("tracker", { hooks: { renderCombatTracker: showOrder } });
