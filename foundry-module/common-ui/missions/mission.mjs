import { campaignButton } from "../campaign/campaign.mjs";
import { openDialog } from "../dialog.mjs";
import { h } from "../dom.mjs";
import { part, patch } from "../patch.mjs";
import { t } from "../text.mjs";
import "./debrief.mjs";
import { directsSwitch } from "./goals.mjs";
import { MissionElement, paragraphs, readAloudButton, standing, stepButton, steps } from "./mission-element.mjs";

/** @import {Child} from "../dom.mjs" */
/** @import {Action, Entry, Json, View} from "../types.mjs" */

const NEWS = ["mission_opens", "scene_opens", "intel", "milestone", "mission_closes"];

/** The mission as the whole table knows it. The GM also gets the next step, in words that give nothing away. */
export class Mission extends MissionElement {
  redrawOn = ["view", "entry"];
  /** It has a screen to itself, so the fight does not need its room. */
  alone = false;
  /** @type {Map<string, boolean>} The scenes whose text this viewer has folded or unfolded by hand. */
  #chosen = new Map();

  /** @type {MissionElement["draw"]} */
  draw(view) {
    const { mission, seat } = this;
    this.hidden = !mission || !view.mission;
    if (!mission || !view.mission) return patch(this, []);
    Object.assign(this, { role: "region", ariaLabel: t("mission.title"), className: "ep-paper ep-box" });
    this.dataset.seq = String(view.seq);
    const { opened, scene: number, over } = view.mission;
    const here = `${opened}:${over ? "over" : number}`;
    const movedOn = (!this.alone && diceSinceNews(seat.entries)) || (over && standing(view.enemies).length > 0);
    const open = this.#chosen.get(here) ?? !movedOn;
    const toggle = () => {
      this.#chosen.set(here, !open);
      this.redraw();
    };
    /** @type {(heading: string, ...rest: Child[]) => HTMLElement} */
    const header = (heading, ...rest) => {
      const fold = h("button", { type: "button", "aria-expanded": open, onclick: toggle }, heading);
      return h("header", { class: "ep-row" }, h("h2", {}, fold), ...rest);
    };
    if (over) {
      const back = open && h("button", { type: "button", onclick: toggle }, t("mission.debrief.back"));
      return patch(this, [
        part("steps", [here, open], () => header(t("mission.debrief.title", mission), campaignButton(seat), back)),
        open && part("debrief", here, () => h("earpiece-debrief", { seat })),
      ]);
    }

    const scene = mission.scenes.at(-1);
    const text = scene ? scene.read_aloud : mission.briefing;
    const found = scene ? findings(scene) : [];
    const next = nextSteps(view, mission.script?.scenes[number - 1]?.fight === false);
    const { directed } = view.house_rules;
    const earlier = mission.scenes.slice(0, -1);
    patch(this, [
      part("steps", [here, open, next, earlier], () =>
        header(
          scene ? t("mission.scene", scene) : t("mission.briefing"),
          scene ? soFar(seat, mission.briefing, earlier) : campaignButton(seat, true),
          seat.isGM && text && readAloudButton(seat, text),
          next.map(([action, primary]) => stepButton(seat, action, primary)),
        ),
      ),
      open && part("text", here, () => prose(text)),
      open && found.length > 0 && part("found", scene, () => h("ul", { class: "ep-list ep-findings" }, found)),
      seat.isGM && !number && part("directs", directed, () => directsSwitch(seat, view)),
      part("goals", null, () => h("earpiece-goals", { seat })),
    ]);
  }
}

/**
 * What calls for the GM now. Everything else is in the GM panel.
 * @param {View} view
 * @param {boolean} peaceful Whether the enemies in sight need not be fought.
 * @returns {[Action, boolean][]} Each, and whether it is the likeliest.
 */
function nextSteps(view, peaceful) {
  const due = steps(view, "reveal").filter(({ cost }) => cost);
  const calm = peaceful || !standing(view.enemies).length;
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

/**
 * Once dice are rolled the text has been heard, and the fight needs the room until there is more to read.
 * @param {Entry[]} entries
 */
export function diceSinceNews(entries) {
  const events = entries.filter(({ struck }) => !struck).flatMap(({ events }) => events);
  const latest = events.findLast(({ kind, rolls, card }) => NEWS.includes(kind) || rolls || card);
  return !!latest && !NEWS.includes(latest.kind);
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
 * @param {import("../seat.mjs").Seat} seat
 * @param {string} briefing
 * @param {Json[]} scenes
 */
function soFar(seat, briefing, scenes) {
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
      h("div", {}, campaignButton(seat)),
    );
  const open = () => openDialog(t("mission.soFar"), story);
  return h("button", { type: "button", class: "ep-quiet", onclick: open }, t("mission.soFar"));
}

customElements.define("earpiece-mission", Mission);
