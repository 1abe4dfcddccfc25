import "../../common-ui/action-bar.mjs";
import { actionCard, isAmendable, speech } from "../../common-ui/action-card.mjs";
import { openCorrections } from "../../common-ui/corrections.mjs";
import { h } from "../../common-ui/dom.mjs";
import { cardsOf } from "../../common-ui/feed.mjs";
import { actionButton } from "../../common-ui/forms.mjs";
import { part } from "../../common-ui/patch.mjs";
import { t } from "../../common-ui/text.mjs";
import { cardOf } from "../chat/cards.mjs";
import { integrate } from "../integration.mjs";
import { panel } from "../screens/panel.mjs";

/** @import {Seat} from "../../common-ui/seat.mjs" */
/** @import {View} from "../../common-ui/types.mjs" */
/** @import {Card, CardPart} from "../chat/cards.mjs" */

/**
 * Put the live card in place of a message's plain content.
 * @param {ChatMessage.Implementation} message
 * @param {HTMLElement} html
 */
function showCard(message, html) {
  const card = cardOf(message);
  if (!card || !message.isContentVisible) return;
  const shown = panel("cards", "ep-chat", (seat) => draw(card, seat?.table === card.table && !seat.down ? seat : null));
  html.classList.add("earpiece-message");
  html.querySelector(".message-content")?.replaceChildren(shown);
}

/**
 * @param {Card} card
 * @param {Seat|null} seat Null where the card can only be read.
 */
function draw(card, seat) {
  const view = seat?.view;
  // With Dice So Nice, the seat's view moves on when the dice have landed on this screen.
  const parts = card.parts.filter(({ seq }) => !game.dice3d || !view || seq <= view.seq);
  if (!parts.length) return [];
  const [{ line }] = parts;
  const struck = parts.every((one) => one.struck);
  if (line) return [part("line", struck, () => h("div", { "data-struck": struck }, face(card), speech(line)))];
  const waiting = view?.later.includes(card.action);
  const story = part("story", [waiting, ...parts.map(({ seq }) => seq)], () => {
    const [told] = cardsOf(parts.map((one) => ({ ...one, role: "play", by: null, strikes: [], restores: [] })));
    return actionCard(told.events, { struck: told.struck, waiting });
  });
  const standing = parts.filter((one) => !one.struck);
  return seat && view && standing.length ? [story, ...followUps(card.action, standing, seat, view)] : [story];
}

/** @param {Card} card */
function face({ picture }) {
  return picture && h("img", { class: "ep-portrait", src: picture, alt: "" });
}

/**
 * @param {string} action
 * @param {CardPart[]} standing
 * @param {Seat} seat
 * @param {View} view
 */
function followUps(action, standing, seat, view) {
  const asking = view.pending?.action === action;
  const latest = seat.entries.findLast((entry) => entry.role === "play" && !entry.struck);
  const newest = latest?.seq === standing.at(-1)?.seq && latest?.events.at(-1)?.action === action;
  const wanted = [asking && "take_default", newest && "undo"];
  const tools = asking || newest ? view.actions.filter(({ command }) => wanted.includes(command.type)) : [];
  const rolled = standing.some(({ events }) => events.some(isAmendable));
  const change = () =>
    h("button", { type: "button", onclick: () => openCorrections(seat, action) }, t("corrections.title"));
  const row = () =>
    h(
      "div",
      { class: "ep-row ep-tools" },
      tools.map((tool) => actionButton(seat, tool)),
      rolled && change(),
    );
  return [
    asking && part("question", null, () => h("earpiece-action-bar", { seat })),
    seat.isGM && part("tools", [tools, rolled], row),
  ];
}

integrate("cards", { hooks: { renderChatMessageHTML: showCard } });
