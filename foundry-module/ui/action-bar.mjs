import { actorsOf, aimedValues, bestAim, targetInput, turnsOf } from "./aim.mjs";
import { h } from "./dom.mjs";
import { field, nameOf, readField } from "./fields.mjs";
import { actionButton, actionForm, isComplete, keyOf, openAction, realDiceOf } from "./forms.mjs";
import { GameElement } from "./game.mjs";
import { forgetEdits, part, patch } from "./patch.mjs";
import { t } from "./text.mjs";

/** @import {GameUI} from "./game.mjs" */
/** @import {Part} from "./patch.mjs" */
/** @import {Action, Input, Pending, View} from "./types.mjs" */

/** What this viewer can do now: answer the pending question, take a turn, or move the scene on. */
export class ActionBar extends GameElement {
  redrawOn = ["view", "aim"];
  #realDice = false;

  /** @type {GameElement["draw"]} */
  draw(view, game) {
    const { selected, targets } = bestAim(this.seat);
    const turns = turnsOf(view, selected);
    const answers = view.actions.filter((action) => action.group === "answer");
    const others = view.actions.filter(
      ({ group, actor }) => (group === "scene" || group === "extra") && (!actor || this.#shows(view, actor, selected)),
    );
    const rolls = [...answers, ...turns].some((action) => realDiceOf(this.seat, action).length);
    this.classList.toggle("ep-asking", Boolean(view.pending));
    patch(this, [
      ...(view.pending ? this.#question(view, view.pending, game, answers) : []),
      ...(turns.length ? this.#turn(view, turns, targets) : []),
      !view.pending && !turns.length && part("idle", view.player, () => this.#idle()),
      part("others", [others, rolls, turns.length > 0], () =>
        this.#others(others, rolls, !turns.length && !view.pending),
      ),
    ]);
  }

  /**
   * With a few characters, all their extras fit. With many, only the selected one's.
   * @param {View} view
   * @param {string} actor
   * @param {string|null} selected
   */
  #shows(view, actor, selected) {
    const owners = new Set(view.actions.filter((action) => action.group === "extra").map((action) => action.actor));
    return actor === selected || actor === view.pending?.awaiting || owners.size <= 2;
  }

  /**
   * @param {View} view
   * @param {Pending} pending
   * @param {GameUI} game
   * @param {Action[]} answers
   * @returns {Part[]}
   */
  #question(view, pending, game, answers) {
    const who = pending.awaiting === null ? t("bar.gm") : nameOf(view, pending.awaiting);
    const plain = answers.filter((answer) => !game.drawsAnswer?.(answer));
    return [
      part("question", [pending, answers, who], () =>
        h(
          "div",
          { class: "ep-question" },
          h("p", {}, h("b", { class: "ep-label" }, t("bar.waiting", { who })), " ", pending.prompt),
          game.question?.(this.seat, answers),
        ),
      ),
      ...(plain.length
        ? [part(`answers:${pending.action}:${pending.kind}`, [plain, this.#realDice], () => this.#choices(plain, []))]
        : []),
    ];
  }

  /**
   * @param {View} view
   * @param {Action[]} turns
   * @param {string[]} targets
   * @returns {Part[]}
   */
  #turn(view, turns, targets) {
    const { actor } = turns[0];
    const actors = actorsOf(view);
    const names = (/** @type {string[]} */ ids = []) => ids.map((id) => nameOf(view, id));
    const data = [turns, targets, names(actors), names(targetInput(turns[0])?.options), this.#realDice];
    /** @type {Input} */
    const who = { name: "actor", kind: "spy", label: t("bar.actor"), required: true, options: actors };
    const draw = () => {
      const form = this.#choices(turns, targets);
      form.prepend(this.#aiming(field(who, view, actor), who, (selected) => ({ selected })));
      const input = targetInput(turns[0]);
      const target = input && form.querySelector(`[name="${input.name}"]`)?.closest(".ep-field");
      if (target) this.#aiming(target, input, (picked) => ({ selected: actor, targets: [picked ?? []].flat() }));
      return form;
    };
    return [part(`turn:${actor}`, data, draw)];
  }

  /**
   * A field that sets the seat's aim. From then on the aim says what it shows.
   * @param {Element} control
   * @param {Input} input
   * @param {(value: any) => {selected?: string, targets?: string[]}} toAim
   */
  #aiming(control, input, toAim) {
    control.addEventListener("change", () => {
      forgetEdits(control);
      this.seat.aim(toAim(readField(control, input)));
    });
    return control;
  }

  /**
   * The first action with its blanks in view, and the rest a click away.
   * @param {Action[]} actions
   * @param {string[]} targets
   */
  #choices([main, ...rest], targets) {
    const beside = rest.map((action) => this.#button(action, targets));
    const values = aimedValues(main, targets);
    return actionForm(this.seat, main, { inline: true, realDice: this.#realDice, values, beside });
  }

  /**
   * @param {Action} action
   * @param {string[]} targets
   * @param {boolean} [primary]
   */
  #button(action, targets, primary) {
    const button = actionButton(this.seat, action, { targets, primary });
    const values = aimedValues(action, targets);
    const blanks = action.inputs.filter((input) => input !== targetInput(action)).length;
    if (!isComplete(action, values) || !(blanks || realDiceOf(this.seat, action).length)) return button;
    const more = {
      type: "button",
      "aria-label": t("bar.options", { action: action.label }),
      "data-key": `more:${keyOf(action)}`,
      onclick: () => openAction(this.seat, action, values),
    };
    return h("span", { class: "ep-split" }, button, h("button", more, "…"));
  }

  #idle() {
    return h("p", { class: "ep-muted" }, this.seat.isGM ? t("bar.idleGM") : t("bar.idle"));
  }

  /**
   * @param {Action[]} actions
   * @param {boolean} rolls
   * @param {boolean} leading Whether these are all that there is to do.
   */
  #others(actions, rolls, leading) {
    const lead = leading && actions.find((action) => action.group === "scene");
    const toggle = field({ name: "real-dice", kind: "flag", label: t("bar.realDice") }, null, this.#realDice);
    toggle.onchange = () => {
      this.#realDice = !this.#realDice;
      this.redraw();
    };
    const sorted = actions.toSorted((a, b) => Number(b.group === "scene") - Number(a.group === "scene"));
    const buttons = sorted.map((action) => this.#button(action, [], action === lead));
    return h("div", { class: "ep-row ep-others" }, buttons, rolls && toggle);
  }
}

customElements.define("earpiece-action-bar", ActionBar);
