// The combat tracker. Its encounter holds every token in view, and is not stored.
import { element, Hooks, strict } from "./basics.mjs";

/**
 * The formula is the manifest's (draw-steel system.json), and may be a plain number (breviaire breviaire.mjs).
 * With none, the roll fails. Only a number is modelled.
 */
async function rollAll() {
  const formula = game.system.initiative;
  if (!/^\d+$/.test(formula)) throw new Error(`Cannot roll ${formula} for initiative`);
  const [done, total] = [{ options: {}, evaluated: true }, Number(formula)];
  const roll = { ...done, class: "Roll", formula, total, terms: [{ ...done, class: "NumericTerm", number: total }] };
  const flags = { core: { initiativeRoll: true } }; // dice-so-nice module/main.js
  const messages = canvas.scene.tokens.contents.map(({ name }) => ({ speaker: { alias: name }, rolls: [roll], flags }));
  await foundry.documents.ChatMessage.createDocuments(messages);
}

/** A render replaces Foundry's own parts and leaves the rest. The hook: dnd5e dnd5e.mjs. */
function draw(root, content = root) {
  const roll = element("button", { onclick: rollAll }, "Roll All");
  content.querySelector(".combat-tracker")?.remove();
  content.append(element("div", { className: "combat-tracker" }, element("p", {}, "No encounter"), roll));
  Hooks.callAll("renderCombatTracker", tracker, root, {}, {});
}

export const tracker = strict("ui.combat", {
  element: document.querySelector("#combat"),

  async render() {
    draw(tracker.element);
  },

  /** The hook is given the whole window: crlngn-ui src/components/combat-tracker/CombatCarouselUtil.mjs. */
  async renderPopout() {
    const header = element("header", { className: "window-header" }, "Combat Tracker");
    const content = element("section", { className: "window-content" });
    const frame = element("section", { id: "combat-popout", className: "application sidebar-popout" }, header, content);
    draw(document.body.appendChild(frame), content);
  },
});
