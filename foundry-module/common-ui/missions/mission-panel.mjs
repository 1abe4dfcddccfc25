import "../campaign/at-large.mjs";
import { h } from "../dom.mjs";
import { actionButton } from "../forms.mjs";
import { part, patch } from "../patch.mjs";
import { peopleNotes } from "../people.mjs";
import { t } from "../text.mjs";
import "./danger.mjs";
import "./library.mjs";
import { MissionElement, paragraphs, readAloudButton, stepButton, steps } from "./mission-element.mjs";
import { pieces, sceneNotes } from "./scene-notes.mjs";

/** @import {Part} from "../patch.mjs" */
/** @import {Action, Json, View} from "../types.mjs" */

/** The GM's side of the mission: notes, intel to reveal, the scenes to come and their danger. */
export class MissionPanel extends MissionElement {
  /** @type {HTMLElement|undefined} */
  #library;

  /** @type {MissionElement["draw"]} */
  draw(view) {
    const library = (this.#library ??= h("earpiece-mission-library", { seat: this.seat }));
    const running = this.mission && view.mission && !view.mission.over ? this.mission : null;
    patch(this, [
      ...(running ? [...this.#present(view, running), ...this.#ahead(view, running)] : []),
      part("at-large", null, () => h("earpiece-at-large", { seat: this.seat })),
      part("library", !running, () =>
        running
          ? h("details", {}, h("summary", {}, t("mission.library.another")), library)
          : h("div", { class: "ep-stack" }, h("h3", {}, t("mission.pick")), library),
      ),
    ]);
  }

  /**
   * @param {View} view
   * @param {Json} mission
   * @returns {(Part|false)[]}
   */
  #present(view, { script, scenes, untold, challenges }) {
    const { seat } = this;
    const { opened, scene: number } = view.mission;
    const scene = script.scenes[number - 1];
    const heading = scene ? t("mission.scene", { number, title: scene.title }) : script.title;
    const notes = h("div", { class: "ep-stack" }, paragraphs(script.notes, "\n"));
    const offered = [...steps(view, "reinforce"), ...steps(view, "award_milestone")];
    const text = scene ? scene.read_aloud : script.briefing;
    return [
      part("heading", heading, () => h("h3", {}, heading)),
      part("notes", [opened, number], () => (scene ? sceneNotes(scene) : notes)),
      part("steps", [offered, challenges, text], () =>
        h(
          "div",
          { class: "ep-row ep-steps" },
          challenges.map((/** @type {Action} */ action) => actionButton(seat, action)),
          offered.map((action) => stepButton(seat, action)),
          text && readAloudButton(seat, text),
        ),
      ),
      scene?.people && part("people", [scene.people, scenes], () => peopleNotes(seat, scene.people, scenes)),
      scene && part("pieces", [opened, number, untold], () => pieces(seat, scene, untold)),
      scene &&
        script.notes &&
        part("truth", opened, () => h("details", {}, h("summary", {}, t("mission.notes")), notes)),
    ];
  }

  /**
   * @param {View} view
   * @param {Json} mission
   */
  #ahead(view, { script }) {
    const { seat } = this;
    const { opened, scene: present } = view.mission;
    const endings = steps(view, "close_mission");
    const scenes = /** @type {Json[]} */ (script.scenes);
    return [
      part("scenes", [opened, present], () =>
        h(
          "section",
          { class: "ep-scenes" },
          h("h3", {}, t("mission.scenes")),
          scenes.map((scene, place) => this.#scene(scene, place + 1, present)),
        ),
      ),
      part("endings", endings, () =>
        h(
          "div",
          { class: "ep-row" },
          endings.map((action) => stepButton(seat, action)),
        ),
      ),
    ];
  }

  /**
   * A scene's danger is worked out when the GM unfolds it. The next one starts unfolded.
   * @param {Json} scene
   * @param {number} number
   * @param {number} present
   */
  #scene(scene, number, present) {
    const { seat } = this;
    /** @type {Action} */
    const go = {
      label: number === present ? t("mission.restart") : t("mission.go", { number }),
      command: { type: "enter_scene", scene: number },
      inputs: [],
      group: "mission",
    };
    const inside = h("div", { class: "ep-stack" });
    const fill = () =>
      inside.replaceChildren(
        ...(fold.open
          ? [
              h("earpiece-danger", { seat, scene: number }),
              h("div", {}, stepButton(seat, go, number === present + 1)),
              h("div", { class: "ep-prose" }, paragraphs(scene.read_aloud)),
              sceneNotes(scene),
            ]
          : []),
      );
    const summary = h("summary", { "aria-current": number === present ? "step" : null }, `${number}. ${scene.title}`);
    /** @type {HTMLDetailsElement} */
    const fold = h("details", { ontoggle: fill, open: number === present + 1 }, summary, inside);
    return fold;
  }
}

customElements.define("earpiece-mission-panel", MissionPanel);
