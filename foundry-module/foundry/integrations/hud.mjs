import { keyOfToken } from "../actors/figures.mjs";
import { kindOf } from "../actors/kinds.mjs";
import { integrate } from "../integration.mjs";
import { ownButtons } from "../screens/own-buttons.mjs";
import { panel } from "../screens/panel.mjs";
import { onOurSystem } from "../settings.mjs";

/**
 * A token's own actions, with their odds, under its HUD.
 * @param {{object?: {document: TokenDocument.Implementation}|null}} hud
 * @param {HTMLElement} html
 */
function showActions({ object: token }, html) {
  html.querySelector(".ep-hud")?.remove();
  if (!token || !kindOf(token.document.actor)) return;
  if (onOurSystem()) html.querySelector('[data-action="combat"]')?.remove(); // the table says who fights
  html.append(panel("hud", "ep-hud", (seat) => (seat ? ownButtons(seat, keyOfToken(token.document)) : [])));
}

integrate("hud", { hooks: { renderTokenHUD: showActions } });
