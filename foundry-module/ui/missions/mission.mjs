import { openDialog } from "../dialog.mjs";
import { h } from "../dom.mjs";
import { part, patch } from "../patch.mjs";
import { t } from "../text.mjs";
import "./debrief.mjs";
import { MissionElement, paragraphs, readAloudButton, standing, stepButton, steps } from "./mission-element.mjs";

/** @import {Action, Json, View} from "../types.mjs" */

/** The mission as the whole table knows it. The GM also gets the next step, in words that give nothing away. */
export class Mission extends MissionElement {
  /** @type {MissionElement["draw"]} */
  draw(view) {
    const { mission, seat } = this;
    this.hidden = !mission || !view.mission;
    if (!mission || !view.mission) return patch(this, []);
    Object.assign(this, { role: "region", ariaLabel: t("mission.title"), className: "ep-paper ep-box" });
    const { opened, scene: number, over } = view.mission;
    if (over) return patch(this, [part("debrief", opened, () => h("earpiece-debrief", { seat }))]);

    const scene = mission.scenes.at(-1);
    const text = scene ? scene.read_aloud : mission.briefing;
    const heading = scene ? t("mission.scene", scene) : t("mission.briefing");
    const found = scene ? findings(scene) : [];
    const next = nextSteps(view);
    const earlier = mission.scenes.slice(0, -1);
    patch(this, [
      part("text", [opened, heading], () =>
        h("details", { open: true }, h("summary", {}, h("h2", {}, heading)), prose(text)),
      ),
      found.length > 0 && part("found", scene, () => h("ul", { class: "ep-list ep-findings" }, found)),
      (seat.isGM || scene) &&
        part("steps", [next, text, earlier], () =>
          h(
            "div",
            { class: "ep-row" },
            next.map(([action, primary]) => stepButton(seat, action, primary)),
            seat.isGM && text && readAloudButton(seat, text),
            seat.isGM && !number && h("span", { class: "ep-muted" }, t("mission.hint")),
            scene && soFar(mission.briefing, earlier),
          ),
        ),
    ]);
  }
}

/**
 * What calls for the GM now. Everything else is in the GM panel.
 * @param {View} view
 * @returns {[Action, boolean][]} Each, and whether it is the likeliest.
 */
function nextSteps(view) {
  const due = steps(view, "reveal").filter(({ cost }) => cost);
  const calm = !standing(view.enemies).length;
  const wiped = view.mission.scene > 0 && !standing(view.spies).length;
  const [wave] = calm && !wiped ? steps(view, "reinforce") : [];
  const onward = steps(view, "enter_scene");
  const endings = steps(view, "close_mission").filter(({ command }) => !(wiped && command.success));
  const ahead = wave
    ? [{ ...wave, label: t("mission.continue") }]
    : [
        ...(calm && !wiped ? steps(view, "award_milestone") : []),
        ...(onward.length || !view.mission.scene ? onward : endings),
      ];
  return [...due, ...ahead].map((action, place) => [action, place === 0 && (calm || due.length > 0)]);
}

/** @param {string} text */
function prose(text) {
  return h("div", { class: "ep-prose" }, paragraphs(text));
}

/** @param {Json} scene */
function findings({ intel, clues, milestone }) {
  /** @type {(label: string) => (text: string) => HTMLElement} */
  const item = (label) => (text) => h("li", {}, h("b", { class: "ep-label" }, label), " ", text);
  return [
    ...intel.map(item(t("mission.intel"))),
    ...clues.map(item(t("mission.clue"))),
    ...(milestone ? [milestone] : []).map(item(t("mission.milestone"))),
  ];
}

/**
 * @param {string} briefing
 * @param {Json[]} scenes
 */
function soFar(briefing, scenes) {
  const story = () =>
    h(
      "div",
      { class: "ep-stack", tabIndex: 0 },
      h("h3", {}, t("mission.briefing")),
      prose(briefing),
      scenes.map((scene) => [
        h("h3", {}, t("mission.scene", scene)),
        prose(scene.read_aloud),
        h("ul", { class: "ep-list ep-findings" }, findings(scene)),
      ]),
    );
  const open = () => openDialog(t("mission.soFar"), story);
  return h("button", { type: "button", class: "ep-quiet", onclick: open }, t("mission.soFar"));
}

customElements.define("earpiece-mission", Mission);
