import { t } from "../common-ui/text.mjs";
import { inert, notify } from "./plain.mjs";
import { stableId } from "./stable-id.mjs";

/**
 * Keep a debrief as a journal entry that the players can read. Saving the same one twice makes one entry.
 * @param {string} title
 * @param {HTMLElement} body
 */
export async function keepDebrief(title, body) {
  const copy = /** @type {HTMLElement} */ (body.cloneNode(true));
  const texts = document.createTreeWalker(copy, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) texts.currentNode.textContent = inert(texts.currentNode.textContent ?? "");
  const content = copy.innerHTML;
  const id = stableId("debrief", title, content);
  const data = {
    _id: id,
    name: title,
    ownership: { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER },
    pages: [{ name: title, type: /** @type {const} */ ("text"), text: { content } }],
  };
  if (!game.journal.has(id)) await foundry.documents.JournalEntry.implementation.create(data, { keepId: true });
  notify("info", t("foundry.journal.saved", { title }));
}
