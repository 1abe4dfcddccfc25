// Everything about a character, as its game sets it out. The actor keeps a copy, to be read with the bridge off.
import { aimedValues, turnsOf } from "../../common-ui/aim.mjs";
import { h } from "../../common-ui/dom.mjs";
import { openAction } from "../../common-ui/forms.mjs";
import { part } from "../../common-ui/patch.mjs";
import { pips, tag } from "../../common-ui/pieces.mjs";
import { t } from "../../common-ui/text.mjs";
import { statsOf } from "../actors/kinds.mjs";

/** @import {Rollable, Section} from "../../common-ui/game.mjs" */
/** @import {Seat} from "../../common-ui/seat.mjs" */

/** @param {Actor.Implementation} actor */
export function keptRecord(actor) {
  const { hp, meter, record: kept } = statsOf(actor);
  const statuses = actor.effects.contents.map(({ name }) => name);
  const meters = () =>
    h(
      "div",
      { class: "ep-box ep-row" },
      pips(t("pieces.hp"), hp.value, hp.max, "heart"),
      meter.max > 0 && pips(kept.meter ?? "", meter.value, meter.max),
      statuses.map((name) => tag(name, "bad")),
    );
  return [part("meters", [hp, meter, statuses], meters), ...record(kept.sections ?? [])];
}

/**
 * @param {Section[]} sections
 * @param {{seat: Seat, key: string}} [player] Makes its skills and gear buttons that roll.
 */
export function record(sections, player) {
  const turns = player?.seat.view ? turnsOf(player.seat.view, player.key) : [];
  const button = (/** @type {Rollable} */ { label, prefers, values }) => {
    const able = turns.filter(({ inputs }) =>
      Object.keys(values).every((name) => inputs.some((one) => one.name === name)),
    );
    const action = able.find(({ command }) => Object.values(command).includes(prefers)) ?? able[0];
    if (!player || !action) return tag(label);
    const onclick = () => openAction(player.seat, action, { ...aimedValues(action, player.seat.targets), ...values });
    return h("button", { type: "button", onclick }, label);
  };
  const draw = (/** @type {Section} */ { title, rows }) =>
    h(
      "section",
      { class: "ep-record" },
      h("h2", {}, title),
      h(
        "dl",
        {},
        rows.map(({ label, text, rolls = [] }) => [
          h("dt", {}, label),
          h("dd", { class: "ep-row" }, text, rolls.map(button)),
        ]),
      ),
    );
  return sections
    .filter(({ rows }) => rows.length)
    .map((section) => part(`record:${section.title}`, [section, turns], () => draw(section)));
}
