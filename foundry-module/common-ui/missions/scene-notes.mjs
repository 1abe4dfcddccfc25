import { firstClick, h } from "../dom.mjs";
import { t } from "../text.mjs";
import { paragraphs } from "./mission-element.mjs";

/** @import {Seat} from "../seat.mjs" */
/** @import {Json} from "../types.mjs" */

const WORDED = ["appearance", "persona"];

/**
 * What the GM needs in order to run a scene.
 * @param {Json} scene
 */
export function sceneNotes({ notes, enemies = [], milestone }) {
  return h(
    "div",
    { class: "ep-stack" },
    paragraphs(notes, "\n"),
    enemies.length > 0 && h("ul", { class: "ep-list ep-cast" }, enemies.map(enemy)),
    milestone && h("p", {}, h("b", { class: "ep-label" }, t("mission.milestone")), " ", milestone),
  );
}

/**
 * A scene's intel or clues, each with its button until it is revealed.
 * @param {Seat} seat
 * @param {Json} scene
 * @param {Record<string, number[]>} untold
 */
export function pieces(seat, scene, untold) {
  /** @type {Record<string, string>} */
  const labels = { intel: t("mission.intel"), clues: t("mission.clue") };
  const items = Object.entries(labels).flatMap(([what, label]) =>
    /** @type {string[]} */ (scene[what] ?? []).map((text, place) => {
      const piece = place + 1;
      const reveal = firstClick(() => seat.send({ type: "reveal", what, piece }));
      return h(
        "li",
        {},
        h("span", {}, h("b", { class: "ep-label" }, label), " ", text),
        untold[what].includes(piece)
          ? h(
              "button",
              { type: "button", "data-key": `${what}${piece}`, onclick: reveal },
              t("mission.reveal"),
              h("span", { class: "ep-unseen" }, `${label} ${piece}`),
            )
          : h("span", { class: "ep-tag", "data-tone": "good" }, t("mission.told")),
      );
    }),
  );
  return h("ul", { class: "ep-list ep-pieces" }, items);
}

/** @param {Json} sheet As in the file, whatever fields its game has. */
function enemy({ name, count = 1, ...fields }) {
  const facts = Object.entries(fields)
    .filter(([field, value]) => value !== false && !WORDED.includes(field))
    .map(([field, value]) => {
      const label = h("span", { class: "ep-label" }, field.replaceAll("_", " "));
      return h("span", {}, " · ", label, value !== true && ` ${value ?? t("mission.none")}`);
    });
  return h("li", {}, h("b", {}, count > 1 ? `${count} × ${name}` : name), facts);
}
