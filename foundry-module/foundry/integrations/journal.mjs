// Journal entries that everyone can read: the game's rules, and the debriefs that the GM keeps.
import { t } from "../../common-ui/text.mjs";
import { connection } from "../connection.mjs";
import { guard, integrate } from "../integration.mjs";
import { inert, notify } from "../plain.mjs";
import { ID } from "../settings.mjs";
import { stableId } from "../stable-id.mjs";

/** @import {Seat} from "../../common-ui/seat.mjs" */

/** @typedef {{title: string, html: string}} Chapter */

/**
 * Once for each edition of the rules, so an entry that the GM deletes stays deleted.
 * @param {{direct: Seat}} seats
 */
async function keepRules({ direct }) {
  const [name, title] = [direct.view?.game ?? "", connection.rulebook?.title ?? ""];
  const reply = await direct.attempt(direct.request("GET", "/rules"));
  const kept = /** @type {Record<string, unknown>} */ (game.settings.get(ID, "rules"));
  const edition = reply && stableId(JSON.stringify(reply));
  if (!reply || kept[name] === edition) return;
  const id = stableId("rules", name);
  await game.journal.get(id)?.delete();
  await write(id, t("foundry.journal.rules", { title }), reply.chapters);
  await game.settings.set(ID, "rules", { ...kept, [name]: edition });
}

/**
 * Saving the same one twice makes one entry.
 * @param {string} title
 * @param {HTMLElement} body
 */
async function keepDebrief(title, body) {
  const copy = /** @type {HTMLElement} */ (body.cloneNode(true));
  const texts = document.createTreeWalker(copy, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) texts.currentNode.textContent = inert(texts.currentNode.textContent ?? "");
  const content = copy.innerHTML;
  const id = stableId("debrief", title, content);
  if (!game.journal.has(id)) await write(id, title, [{ title, html: content }]);
  notify("info", t("foundry.journal.saved", { title }));
}

/**
 * @param {string} id
 * @param {string} name
 * @param {Chapter[]} chapters
 */
async function write(id, name, chapters) {
  const type = /** @type {const} */ ("text");
  const pages = chapters.map(({ title, html }, sort) => ({ name: title, type, sort, text: { content: html } }));
  const ownership = { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER };
  await foundry.documents.JournalEntry.implementation.create({ _id: id, name, ownership, pages }, { keepId: true });
}

integrate("journal", {
  seat(seat) {
    seat.keepDebrief = async (title, body) => guard("journal", keepDebrief)(title, body);
  },
  leader: keepRules,
});
