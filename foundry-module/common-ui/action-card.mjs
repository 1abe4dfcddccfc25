import { h } from "./dom.mjs";
import { part, patch } from "./patch.mjs";
import { die, playingCard } from "./pieces.mjs";
import { t } from "./text.mjs";

/** @import {Child} from "./dom.mjs" */
/** @import {GameEvent, Line} from "./types.mjs" */

/**
 * @typedef {object} CardOptions
 * @property {boolean} [waiting] It is struck only until a correction has its answer.
 * @property {boolean} [struck] All of it is undone. An event with `struck` is undone alone.
 * @property {Line[]} [lines] Each follows the moment that it speaks of.
 * @property {Child} [footer]
 */

/**
 * One action as a card: its events in order, with their dice and cards, and what was said.
 * @param {GameEvent[]} events Every one is shown, so leave out secret ones first.
 * @param {CardOptions} [options]
 */
export function actionCard(events, options) {
  return updateCard(h("article"), events, options);
}

/**
 * Bring a card up to date. Dice that are already on it stay where they lie.
 * @param {HTMLElement} card
 * @param {GameEvent[]} events
 * @param {CardOptions} [options]
 */
export function updateCard(card, events, { struck = false, waiting, lines = [], footer } = {}) {
  const told = events.some((event) => event.rolls || event.card || event.cue) || lines.length > 0;
  card.className = `ep-card ${told ? "ep-paper" : "ep-note"}`;
  Object.assign(card.dataset, { action: (events[0] ?? lines[0])?.action, struck });
  const placeOf = (/** @type {Line} */ line) => events.findLastIndex(({ id }) => id === line.event);
  const saidAfter = (/** @type {number} */ place) =>
    lines
      .filter((line) => placeOf(line) === place)
      .map((line) => part(`line:${line.id}`, line.text, () => speech(line)));
  patch(card, [
    struck &&
      part("stamp", waiting, () => h("span", { class: "ep-stamp" }, t(waiting ? "card.waiting" : "card.undone"))),
    ...events.flatMap((event, place) => [part(`event:${place}`, event, () => eventRow(event)), ...saidAfter(place)]),
    ...saidAfter(-1),
    Boolean(footer) && part("footer", null, () => h("footer", { class: "ep-row" }, footer)),
  ]);
  return card;
}

/** @param {Pick<Line, "speaker"|"text"|"enemy"|"answers">} line */
export function speech({ speaker, text, enemy, answers }) {
  return h(
    "blockquote",
    { class: "ep-speech", "data-narrator": enemy === null },
    answers && h("small", {}, `${answers.speaker}: `, h("q", {}, answers.text)),
    h("b", {}, speaker),
    h("p", {}, text),
  );
}

/** @param {GameEvent} event */
function eventRow(event) {
  const { kind, cue, text, rolls = [], card, working = [], description, reason, winner, struck } = event;
  return h(
    "div",
    { class: "ep-event", "data-kind": kind, "data-cue": cue, "data-struck": struck || null },
    (rolls.length > 0 || card) && h("span", { class: "ep-dice" }, rolls.map(die), card && playingCard(card)),
    h(
      "div",
      {},
      h("p", {}, struck ? h("s", {}, text) : text),
      working.map((/** @type {string} */ line) => h("p", { class: "ep-working" }, line)),
      description && h("q", {}, description),
      reason && h("small", {}, t("card.reason", { reason })),
      winner &&
        h(
          "span",
          { class: "ep-stamp ep-finale", "data-tone": winner === "spies" ? "good" : "bad" },
          t(`card.winner.${winner}`),
        ),
    ),
  );
}

/** @param {GameEvent} event */
export function isAmendable({ rolls, card, amendable }) {
  return Boolean(rolls || card || amendable);
}
