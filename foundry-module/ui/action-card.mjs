import { h } from "./dom.mjs";
import { die, playingCard } from "./pieces.mjs";
import { t } from "./text.mjs";

/** @import {Child} from "./dom.mjs" */
/** @import {GameUI} from "./game.mjs" */
/** @import {GameEvent, Line} from "./types.mjs" */

/**
 * One action as a card: its events in order, with their dice and cards, and then what was said.
 * It holds no listener and no custom element of its own, so it can be stored as markup.
 * @param {GameEvent[]} events Every one is shown, so leave out secret ones first.
 * @param {object} [options]
 * @param {boolean} [options.struck] Undone.
 * @param {Line[]} [options.lines]
 * @param {GameUI} [options.game]
 * @param {Child} [options.footer]
 */
export function actionCard(events, { struck = false, lines = [], game = {}, footer } = {}) {
  const told = events.some((event) => event.rolls || event.card || event.cue) || lines.length > 0;
  return h(
    "article",
    { class: `ep-card ${told ? "ep-paper" : "ep-note"}`, "data-action": events[0]?.action, "data-struck": struck },
    struck && h("span", { class: "ep-stamp" }, t("card.undone")),
    events.map((event) => eventRow(event, game)),
    lines.map(speech),
    footer && h("footer", { class: "ep-row" }, footer),
  );
}

/** @param {Pick<Line, "speaker"|"text"|"enemy">} line */
export function speech({ speaker, text, enemy }) {
  return h(
    "blockquote",
    { class: "ep-speech", "data-narrator": enemy === null },
    h("b", {}, speaker),
    h("p", {}, text),
  );
}

/**
 * @param {GameEvent} event
 * @param {GameUI} game
 */
function eventRow(event, game) {
  const { kind, cue, text, rolls = [], card, description, reason } = event;
  return h(
    "div",
    { class: "ep-event", "data-kind": kind, "data-cue": cue },
    (rolls.length > 0 || card) && h("span", { class: "ep-dice" }, rolls.map(die), card && playingCard(card)),
    h(
      "div",
      {},
      h("p", {}, text),
      description && h("q", {}, description),
      reason && h("small", {}, t("card.reason", { reason })),
      game.event?.(event),
    ),
  );
}
