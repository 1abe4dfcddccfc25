import { ID } from "../settings.mjs";

/** @import {Entry, Line} from "../../common-ui/types.mjs" */

/**
 * What one log entry added to a card.
 * @typedef {Pick<Entry, "seq"|"time"|"struck"|"retells"|"events"> & {line?: Pick<Line, "speaker"|"text"|"enemy"|"answers">}} CardPart
 */

/**
 * One action, or one spoken line, as its chat message keeps it. Players can read it, so it holds no secret.
 * @typedef {{table: string, game: string, action: string, parts: CardPart[], player?: string, picture?: string}} Card
 *   `player` is whose dice it rolls, and `picture` its speaker's.
 */

/**
 * @param {ChatMessage.Implementation|undefined} message
 * @returns {Card|undefined} Nothing for a player's message, whatever its flags claim.
 */
export function cardOf(message) {
  return message?.author?.isGM ? message.getFlag(ID, "card") : undefined;
}
