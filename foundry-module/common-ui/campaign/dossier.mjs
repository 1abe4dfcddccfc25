// The campaign on paper. The dialog and the page to share are both made of these.
import { h } from "../dom.mjs";
import { t } from "../text.mjs";

/** @import {Child} from "../dom.mjs" */
/** @import {Side} from "../game.mjs" */

/** @typedef {{text: string, words: string, where: string}} Told */
/** @typedef {{name: string, appearance: string, picture: string}} Likeness */
/** @typedef {{number: number, title: string, began: number, outcome: string}} Mission */
/** @typedef {Likeness & {last_seen: string, remembers: Told|null}} Wanted */
/**
 * @typedef {Likeness & {defeated: boolean, missions: number[], figures: Record<string, number>, finest: Told|null,
 *   worst: Told|null, keepsakes: Record<string, string[]>}} SpyRecord
 */
/** @typedef {{name: string, game: string, missions: Mission[], spies: SpyRecord[], at_large: Wanted[]}} Campaign */
/** @typedef {(sitter: Likeness, side: Side) => HTMLElement} Painter */

export const IN_SIGHT = 6; // of a list that may be long
/** @type {Record<string, string>} */
const TONES = { success: "good", failure: "bad" };

/** @param {string} outcome */
export function stamp(outcome) {
  return h("span", { class: "ep-stamp", "data-tone": TONES[outcome] ?? "warn" }, t(`campaign.outcome.${outcome}`));
}

/**
 * @param {string} name Of its heading.
 * @param {HTMLElement[]} entries
 * @param {string} [layout]
 */
export function chapter(name, entries, layout = "ep-files") {
  return h(
    "section",
    { hidden: !entries.length },
    h("h3", {}, t(`campaign.${name}`)),
    h("div", { class: layout }, entries),
  );
}

/**
 * @param {Mission} mission
 * @param {Child} debrief
 */
export function missionFold({ number, title, began, outcome }, debrief) {
  const day = new Date(began * 1000).toLocaleDateString(undefined, { dateStyle: "medium" });
  const name = h("b", {}, `${number}. ${title}`);
  return h("details", {}, h("summary", {}, name, h("span", { class: "ep-muted" }, day), stamp(outcome)), debrief);
}

/**
 * @param {SpyRecord} spy
 * @param {Mission[]} missions
 * @param {Painter} paint
 */
export function spyFile(spy, missions, paint) {
  const titles = spy.missions.map((number) => missions[number - 1].title);
  const figures = Object.entries(spy.figures).filter(([, figure]) => figure);
  return file(
    paint(spy, "spies"),
    [h("h4", {}, spy.name), h("p", { class: "ep-muted" }, spy.appearance)],
    spy.defeated && h("span", { class: "ep-stamp" }, t("campaign.fallen")),
    h(
      "ul",
      { class: "ep-figures" },
      figures.map(([heading, figure]) => h("li", {}, heading, " ", h("b", {}, figure))),
    ),
    h(
      "dl",
      {},
      moment(t("campaign.finest"), spy.finest),
      moment(t("campaign.worst"), spy.worst),
      Object.entries(spy.keepsakes).map(([heading, kept]) => list(heading, kept)),
      list(t("campaign.missions"), titles),
    ),
  );
}

/**
 * @param {Wanted} enemy
 * @param {Painter} paint
 * @param {Child} [button]
 */
export function wantedFile(enemy, paint, button) {
  const seen = enemy.last_seen && h("p", { class: "ep-muted" }, t("campaign.lastSeen", { where: enemy.last_seen }));
  const memory = enemy.remembers && { ...enemy.remembers, where: "" };
  return file(
    paint(enemy, "enemies"),
    [h("h4", {}, enemy.name), seen],
    memory && h("dl", {}, moment(t("campaign.remembers"), memory)),
    button,
  );
}

/**
 * @param {HTMLElement} picture
 * @param {Child} heading
 * @param {...Child} rest
 */
function file(picture, heading, ...rest) {
  return h("article", { class: "ep-file" }, h("div", { class: "ep-mugshot" }, picture, h("div", {}, heading)), ...rest);
}

/**
 * @param {string} heading
 * @param {Told|null} told
 */
function moment(heading, told) {
  if (!told) return null;
  const where = told.where && h("small", { class: "ep-muted" }, told.where);
  return entry(heading, told.text, told.words && h("q", {}, told.words), where);
}

/**
 * A long one shows its latest, and folds the rest away.
 * @param {string} heading
 * @param {string[]} items
 */
function list(heading, items) {
  const [earlier, latest] = [items.slice(0, -IN_SIGHT), items.slice(-IN_SIGHT)];
  const more = h("details", {}, h("summary", {}, t("campaign.more", { count: earlier.length })), earlier.join(" · "));
  return items.length > 0 && entry(heading, latest.join(" · "), earlier.length > 0 && more);
}

/**
 * @param {string} heading
 * @param {...Child} content
 */
function entry(heading, ...content) {
  return h("div", {}, h("dt", {}, heading), h("dd", {}, ...content));
}
