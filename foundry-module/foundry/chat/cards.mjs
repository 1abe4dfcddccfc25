import { ID } from "../settings.mjs";

/** @import {Entry, Line} from "../../common-ui/types.mjs" */

/**
 * What one log entry added to a card.
 * @typedef {Pick<Entry, "seq"|"time"|"struck"|"strikes"|"events"> & {line?: Pick<Line, "speaker"|"text"|"enemy"|"answers"|"cue">}} CardPart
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

/**
 * A changed result tells later actions again, and a line about one that went the same way still stands.
 * @param {Card} card
 * @param {Entry} entry
 * @param {Entry[]} earlier
 * @returns {CardPart[]} That line as a part of this entry, or nothing.
 */
export function retoldLine({ action, parts }, { seq, strikes, events }, earlier) {
  const said = parts.find((part) => part.line && !part.struck && strikes.includes(part.seq));
  const about = (/** @type {Entry["events"]} */ all = []) =>
    all.filter((event) => event.action === action && event.cue === said?.line?.cue).map((event) => event.text);
  const told = about(earlier.find((entry) => entry.seq === said?.seq)?.events);
  return said && told.length && told.every((text) => about(events).includes(text)) ? [{ ...said, seq }] : [];
}
