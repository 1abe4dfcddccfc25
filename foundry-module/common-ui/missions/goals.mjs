import { bestAim } from "../aim.mjs";
import { h } from "../dom.mjs";
import { actionButton } from "../forms.mjs";
import { GameElement } from "../game.mjs";
import { part, patch } from "../patch.mjs";
import { t } from "../text.mjs";
import { steps } from "./mission-element.mjs";

/** @import {Seat} from "../seat.mjs" */
/** @import {Json, View} from "../types.mjs" */

/** While Earpiece directs: what the spies are here for, what they might try, and the way on. */
export class Goals extends GameElement {
  redrawOn = ["view", "aim"];

  /** @type {GameElement["draw"]} */
  draw(view) {
    const { seat } = this;
    const objective = view.mission?.objective;
    const [onward] = steps(view, "move_on");
    const free = view.actions.filter(({ command }) => command.kind === "task" && !command.called);
    const spy = (free.find(({ actor }) => actor === bestAim(seat).selected) ?? free[0])?.actor;
    const left = spy ? (view.goals ?? []).filter((/** @type {Json} */ goal) => !goal.tried) : [];
    this.hidden = !view.house_rules.directed || view.mission?.over !== false || !(objective || onward || left.length);
    if (this.hidden) return patch(this, []);
    /** @param {Json} goal */
    const button = ({ goal, command }) =>
      actionButton(seat, { label: goal, command: { ...command, spy }, inputs: [], group: "turn", odds: true });
    patch(this, [
      objective &&
        part("objective", objective, () =>
          h("p", {}, h("b", { class: "ep-label" }, t("directed.goal")), " ", objective),
        ),
      ...left.map((/** @type {Json} */ goal) => part(`goal:${goal.goal}`, spy, () => button(goal))),
      onward && part("onward", [onward, left.length], () => actionButton(seat, onward, { primary: !left.length })),
    ]);
  }
}

/**
 * @param {Seat} seat
 * @param {View} view
 */
export function directsSwitch(seat, view) {
  const { directed } = view.house_rules;
  const onclick = () => seat.send({ type: "house_rules", set: { directed: !directed } });
  return h(
    "p",
    { class: "ep-row" },
    h("button", { type: "button", "aria-pressed": directed, onclick }, t("directed.switch")),
    h("span", { class: "ep-muted" }, directed ? t("directed.on") : `${t("directed.off")} ${t("mission.hint")}`),
  );
}

customElements.define("earpiece-goals", Goals);
