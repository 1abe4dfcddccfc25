import {
  actingAs,
  actorsOf,
  aimedValues,
  bestAim,
  movedOn,
  spreadOut,
  targetInput,
  turnsOf,
  undoneAim,
} from "./aim.mjs";
import { h } from "./dom.mjs";
import { field, nameOf, readField } from "./fields.mjs";
import { actionButton, actionForm, isComplete, keyOf, openAction, titleOf } from "./forms.mjs";
import { GameElement } from "./game.mjs";
import { carryText, forgetEdits, part, patch } from "./patch.mjs";
import { mayReportDice } from "./real-dice.mjs";
import { t } from "./text.mjs";

/** @import {GameUI} from "./game.mjs" */
/** @import {Part} from "./patch.mjs" */
/** @import {Action, Input, Pending, View} from "./types.mjs" */

const UNFOLDED = 4;
const UNFOLDED_WHEN_TIGHT = 2;

/** What this viewer can do now: answer the pending question, take a turn, or move the scene on. */
export class ActionBar extends GameElement {
  redrawOn = ["view", "aim"];
  /** Once it is first drawn, Enter presses its main button. */
  takesFocus = false;
  /** There is no map to aim with. Spoken and typed commands read the seat's aim, so it must be what the bar shows. */
  keepsAim = false;
  /** It lies over a map, so all but the turn is folded away. */
  compact = false;
  #realDice = false;
  #unfolded = false;
  /** @type {View|null} */
  #drawn = null;

  sit() {
    this.on("entry", ({ entry }) => {
      const aim = undoneAim(this.seat, entry);
      if (aim) this.seat.aim(aim);
    });
  }

  /** @type {GameElement["draw"]} */
  draw(view, game) {
    const before = this.#drawn;
    this.#drawn = view;
    const aim = movedOn(this.seat, before);
    if (aim) this.seat.aim(aim);
    if (this.keepsAim) this.#keepAim();
    const { selected, targets } = bestAim(this.seat);
    const turns = turnsOf(view, selected);
    const of = (/** @type {Action["group"]} */ group) => view.actions.filter((action) => action.group === group);
    const inQuestion = (/** @type {Action} */ action) => Boolean(view.pending && game.drawsAnswer?.(action));
    const answers = [...of("answer"), ...of("extra").filter(inQuestion)];
    const mine = (/** @type {Action} */ { actor }) => !view.pending && turns.length > 0 && actor === selected;
    const extras = of("extra").filter((action) => !inQuestion(action));
    const named = (/** @type {Action} */ action) => ({ ...action, label: titleOf(this.seat, action) });
    const theirs = extras.filter((action) => !mine(action));
    const rest = view.pending ? [...theirs, ...of("scene")] : [...of("scene"), ...theirs];
    const others = [...extras.filter(mine), ...rest.map(named)];
    const rolls =
      mayReportDice(this.seat) && [...answers, ...turns].some((action) => action.odds || inQuestion(action));
    const idle = !view.pending && !turns.length;
    const hint = idleHint(view, this.seat.isGM);
    this.classList.toggle("ep-asking", Boolean(view.pending));
    const form = () => this.querySelector("form");
    const typedIn = form();
    patch(this, [
      ...(view.pending ? this.#question(view, view.pending, game, answers) : []),
      turns.length > 0 && this.#turn(view, game, turns, targets),
      idle && part("idle", hint, () => h("p", { class: "ep-muted" }, hint)),
      part("others", [others, rolls, idle, this.#unfolded], () => this.#others(others, rolls, idle)),
    ]);
    if (view === before) carryText(typedIn, form()); // nothing was played: only another actor was picked
    if (this.takesFocus && !before) {
      /** @type {HTMLElement|null} */ (this.querySelector(".ep-primary"))?.focus({ preventScroll: true });
    }
  }

  #keepAim() {
    const { selected, targets } = this.seat;
    const aim = spreadOut(this.seat, bestAim(this.seat));
    if (JSON.stringify(aim) !== JSON.stringify({ selected, targets })) this.seat.aim(aim);
  }

  /**
   * @param {View} view
   * @param {Pending} pending
   * @param {GameUI} game
   * @param {Action[]} answers
   */
  #question(view, pending, game, answers) {
    const who = pending.awaiting === null ? t("bar.gm") : nameOf(view, pending.awaiting);
    const plain = answers.filter((answer) => !game.drawsAnswer?.(answer));
    const realDice = this.#realDice;
    const asked = `${pending.action}:${pending.kind}`;
    return [
      part(`question:${asked}`, [view.seq, realDice], () =>
        h(
          "div",
          { class: "ep-question" },
          h("p", { class: "ep-prompt" }, h("b", { class: "ep-label" }, t("bar.waiting", { who })), " ", pending.prompt),
          view.later.length > 0 && h("p", { class: "ep-muted" }, t("bar.later")),
          game.question?.(this.seat, answers, { realDice }),
        ),
      ),
      plain.length > 0 && part(`answers:${asked}`, [plain, realDice], () => this.#choices(plain, [])),
    ];
  }

  /**
   * @param {View} view
   * @param {GameUI} game
   * @param {Action[]} turns
   * @param {string[]} targets
   * @returns {Part}
   */
  #turn(view, game, turns, targets) {
    const { actor = "" } = turns[0];
    const realDice = this.#realDice;
    const aim = turns.map(targetInput).find(Boolean);
    /** @type {Input} */
    const who = { name: "actor", kind: "spy", label: t("bar.actor"), required: true, options: actorsOf(view) };
    const names = [who, aim].map((input) => input?.options?.map((id) => nameOf(view, id)));
    return part(`turn:${actor}`, [turns, targets, names, view.spies[actor], realDice], () => {
      const form =
        game.turn?.(this.seat, turns, { targets, realDice, compact: this.compact }) ?? this.#choices(turns, targets);
      form.prepend(field(who, view, actor));
      this.#aimWith(form, who, (selected) => actingAs(this.seat, selected));
      if (aim) this.#aimWith(form, aim, (picked) => ({ selected: actor, targets: [picked ?? []].flat() }));
      return form;
    });
  }

  /**
   * Let a field set the seat's aim. From then on the aim says what the field shows.
   * @param {HTMLElement} form
   * @param {Input} input
   * @param {(value: any) => {selected?: string, targets?: string[]}} toAim
   */
  #aimWith(form, input, toAim) {
    form.addEventListener("change", (event) => {
      const control = /** @type {HTMLInputElement} */ (event.target);
      if (control.name !== input.name) return;
      forgetEdits(control.closest(".ep-field") ?? form);
      this.seat.aim(toAim(readField(form, input)));
    });
  }

  /**
   * The first action with its blanks in view, and the rest a click away.
   * @param {Action[]} actions
   * @param {string[]} targets
   */
  #choices([main, ...rest], targets) {
    const beside = rest.map((action) => this.#button(action, targets, { shares: main.inputs }));
    const values = aimedValues(main, targets);
    return actionForm(this.seat, main, { inline: true, realDice: this.#realDice, values, beside });
  }

  /**
   * @param {Action} action
   * @param {string[]} targets
   * @param {{primary?: boolean, shares?: Input[]}} [options] `shares` has the blanks of the form that it sits in.
   */
  #button(action, targets, { primary, shares = [] } = {}) {
    const own = action.inputs.filter((input) => input !== targetInput(action));
    const shared = own.filter((input) => shares.some(({ name }) => name === input.name));
    const button = actionButton(this.seat, action, { targets, primary, shared });
    const values = aimedValues(action, targets);
    const blanks = own.length - shared.length;
    if (!isComplete(action, values) || !(blanks || (action.odds && mayReportDice(this.seat)))) return button;
    const more = {
      type: "button",
      "aria-label": t("bar.options", { action: action.label }),
      "data-key": `more:${keyOf(action)}`,
      onclick: () => openAction(this.seat, action, values),
    };
    return h("span", { class: "ep-split" }, button, h("button", more, "…"));
  }

  /**
   * @param {Action[]} actions
   * @param {boolean} rolls Whether anything on offer takes real dice.
   * @param {boolean} idle Whether these are all that there is to do.
   */
  #others(actions, rolls, idle) {
    const lead = idle && actions.find((action) => action.group === "scene");
    const { view } = this.seat;
    const room = view?.pending || view?.goals?.length || this.compact ? UNFOLDED_WHEN_TIGHT : UNFOLDED;
    const folds = actions.length > room + 1;
    const buttons = actions
      .slice(0, folds && !this.#unfolded ? room : undefined)
      .map((action) => this.#button(action, [], { primary: action === lead }));
    const unfold = () => {
      this.#unfolded = !this.#unfolded;
      this.redraw();
    };
    const fold = {
      type: "button",
      class: "ep-quiet",
      "aria-expanded": this.#unfolded,
      "data-key": "fold",
      onclick: unfold,
    };
    const toggle = field({ name: "real-dice", kind: "flag", label: t("bar.realDice") }, null, this.#realDice);
    toggle.onchange = () => {
      this.#realDice = !this.#realDice;
      this.redraw();
    };
    return h(
      "div",
      { class: "ep-row ep-others" },
      buttons,
      folds && h("button", fold, this.#unfolded ? t("bar.fewer") : t("bar.more")),
      rolls && toggle,
    );
  }
}

/**
 * @param {View} view
 * @param {boolean} isGM
 */
function idleHint({ spies, mission }, isGM) {
  if (!Object.keys(spies).length) return t("bar.noSpies");
  if (!isGM) return t("bar.idle");
  return mission && !mission.scene && !mission.over ? t("bar.briefing") : t("bar.idleGM");
}

customElements.define("earpiece-action-bar", ActionBar);
