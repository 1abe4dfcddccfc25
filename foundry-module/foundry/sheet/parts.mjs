import { h } from "../../common-ui/dom.mjs";
import { field, readField } from "../../common-ui/fields.mjs";
import { actionForm, openAction } from "../../common-ui/forms.mjs";
import { gameOf } from "../../common-ui/game.mjs";
import { emptied } from "../../common-ui/gm/sheets.mjs";
import { forgetEdits, part } from "../../common-ui/patch.mjs";
import { characterSheet } from "../../common-ui/roster.mjs";
import { t } from "../../common-ui/text.mjs";
import { joinCommand, ownWords, sheetFields } from "../actors/facts.mjs";
import { characterOf, figuresOf, keyOfActor } from "../actors/figures.mjs";
import { kindOf, SIDES, statsOf } from "../actors/kinds.mjs";
import { ownButtons } from "../screens/own-buttons.mjs";
import { header } from "./header.mjs";
import { keptRecord, record } from "./record.mjs";

/** @import {Section} from "../../common-ui/game.mjs" */
/** @import {Part} from "../../common-ui/patch.mjs" */
/** @import {Seat} from "../../common-ui/seat.mjs" */
/** @import {Action, Character, Input, Json, View} from "../../common-ui/types.mjs" */
/** @import {Rulebook} from "../connection.mjs" */
/** @import {Figure} from "../actors/figures.mjs" */

/** @typedef {{figure: Figure, seat: Seat, view: View, rulebook: Rulebook}} Context */

// The header, the token and the actor's ownership set these.
const SET_ELSEWHERE = new Set(["name", "owner"]);

/**
 * @param {Actor.Implementation} actor
 * @param {Seat|null} seat
 * @param {Rulebook|null} rulebook
 * @returns {(Part|false)[]}
 */
export function drawSheet(actor, seat, rulebook) {
  const view = seat?.down ? null : seat?.view;
  const figure = view && !actor.pack ? figuresOf(view).get(keyOfActor(actor)) : undefined;
  const character = figure && characterOf(view, figure.key);
  const head = header(actor, figure, character);
  if (!seat || !view || !rulebook || !figure) {
    const why = !view || !rulebook ? "readOnly" : kindOf(actor)?.game === view.game ? "notInWorld" : "otherGame";
    return [head, ...keptRecord(actor), note(t(`foundry.sheet.${why}`, { game: rulebook?.title ?? "" }))];
  }
  const context = { figure, seat, view, rulebook };
  if (character) return [head, ...seatedParts(context, character)];
  if (!actor.isOwner) return [head, ...keptRecord(actor), note(t("foundry.sheet.absent"))];
  return figure.side === "spy" ? recruitParts(context, head) : [head, ...patternParts(context)];
}

/**
 * @param {Context} context
 * @param {Character} character
 */
function seatedParts({ figure, seat, view, rulebook }, character) {
  const { key, side, actor } = figure;
  const mayEdit = (/** @type {Input} */ { name }) =>
    seat.isGM ? !SET_ELSEWHERE.has(name) : side === "spy" && actor.isOwner && ownWords(rulebook).includes(name);
  const [open, secret] = split(rulebook.sheets[side].filter(mayEdit), rulebook);
  const save = (/** @type {Json} */ set) =>
    seat.isGM ? seat.send({ type: "override", target: key, set }) : actor.update({ system: { sheet: set } });
  const upkeep = view.actions.filter(
    ({ group, actor, inputs }) =>
      group === "setup" &&
      (actor === key || inputs.some((input) => input.name === side && input.options?.includes(key))),
  );
  const button = (/** @type {Action} */ action) =>
    h("button", { type: "button", onclick: () => openAction(seat, action, { [side]: key }) }, action.label);
  const look = gameOf(view);
  const summary = () => h("div", { class: "ep-box" }, characterSheet(character, SIDES[side], look));
  const turns = ownButtons(seat, key);
  const unlessEditable = (/** @type {Section} */ { title, rows }) => ({
    title,
    rows: rows.filter((row) => !open.some(({ label, kind }) => label === row.label && kind !== "number")),
  });
  return [
    part("summary", character, summary),
    turns.length > 0 &&
      part(
        "turns",
        turns.map(({ data }) => data),
        () =>
          h(
            "div",
            { class: "ep-row" },
            turns.map(({ draw }) => draw()),
          ),
      ),
    ...record(look.record?.(character, SIDES[side], view).map(unlessEditable) ?? [], { seat, key }),
    upkeep.length > 0 && part("upkeep", upkeep, () => h("div", { class: "ep-row" }, upkeep.map(button))),
    form("open", open, character, save),
    form("secret", secret, character, save),
  ];
}

/**
 * A spy who is not at the table: the game's own way to make one.
 * @param {Context} context
 * @param {Part} head
 */
function recruitParts(context, head) {
  const { figure, seat, view } = context;
  const offer = view.actions.find((action) => action.command.type === "add_spy");
  if (Object.keys(statsOf(figure.actor).sheet).length || !offer)
    return [head, ...keptRecord(figure.actor), joinPart(context)];
  const inputs = offer.inputs.map((input) => (input.name === "name" ? { ...input, default: figure.name } : input));
  const action = { ...offer, inputs, command: { ...offer.command, spy: figure.key, actor: figure.base.id } };
  const own = gameOf(view).forms?.add_spy;
  const draw = () => own?.(seat, action, () => {}) ?? actionForm(seat, action);
  return [part("recruit", action, draw)];
}

/**
 * An enemy that is not at the table: what its tokens will start with. Its secrets go to the bridge's dossier.
 * @param {Context} context
 */
function patternParts(context) {
  const { figure, seat, view, rulebook } = context;
  const { actor, base } = figure;
  const kept = ["hp", ...sheetFields(rulebook, "enemy"), ...(seat.isGM ? rulebook.secrets : [])];
  const offered = view.actions.find((action) => action.command.type === "add_enemy")?.inputs ?? [];
  const inputs = rulebook.sheets.enemy
    .filter(({ name }) => kept.includes(name))
    .map((input) => offered.find(({ name }) => name === input.name) ?? input);
  const [open, secret] = split(inputs, rulebook);
  const stats = statsOf(actor);
  const save = (/** @type {Json} */ { hp, ...sheet }) =>
    actor.update({ system: hp ? { hp: { value: hp, max: hp } } : { sheet } });
  return [
    figure.tokens.length ? joinPart(context) : note(t("foundry.sheet.pattern")),
    form("open", open, { ...stats.sheet, hp: stats.hp.max }, save),
    form("secret", secret, view.dossiers?.[String(base.id)] ?? {}, (set) =>
      seat.send({ type: "dossier", actor: base.id, set }),
    ),
  ];
}

/** @param {Context} context */
function joinPart({ figure, seat, rulebook }) {
  const onclick = () => {
    const command = joinCommand(figure, rulebook);
    if (command) seat.send(command);
  };
  const button = h("button", { type: "button", class: "ep-primary", onclick }, t("foundry.sheet.join"));
  return part("join", figure.tokens.length, () => h("p", { class: "ep-row" }, t("foundry.sheet.absent"), button));
}

/**
 * Fields that save as they change, like any sheet of Foundry's.
 * @param {"open"|"secret"} key
 * @param {Input[]} inputs
 * @param {Json} values
 * @param {(set: Json) => Promise<unknown>} save Gives null for a refusal.
 */
function form(key, inputs, values, save) {
  const shown = inputs.map(({ name }) => values[name]);
  const draw = () => {
    const controls = inputs.map((input, place) => {
      const control = field(input, null, shown[place]);
      control.onchange = async () => {
        forgetEdits(control);
        const value = readField(control, input) ?? emptied(input);
        const valid = control.querySelector("input")?.reportValidity() ?? true;
        if (!valid || value === undefined || (await save({ [input.name]: value })) === null) element.reset();
      };
      return control;
    });
    const title = key === "secret" && h("h2", {}, t("foundry.sheet.secrets"));
    const element = h("form", { class: `ep-sheet-fields ep-sheet-${key}`, onsubmit: () => false }, title, controls);
    return element;
  };
  return inputs.length > 0 && part(key, [inputs, shown], draw);
}

/**
 * @param {Input[]} inputs
 * @param {Rulebook} rulebook
 */
function split(inputs, { secrets }) {
  return [false, true].map((secret) => inputs.filter(({ name }) => secrets.includes(name) === secret));
}

/** @param {string} text */
function note(text) {
  return part("note", text, () => h("p", { class: "ep-muted" }, text));
}
