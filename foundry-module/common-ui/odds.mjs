import { h } from "./dom.mjs";
import { Refusal } from "./link.mjs";
import { SeatedElement } from "./seated-element.mjs";
import { t } from "./text.mjs";

/** @import {Seat} from "./seat.mjs" */
/** @import {Command} from "./types.mjs" */

/** @typedef {{outcome: string, label: string, probability: number, good: boolean}} Chance */
/** @typedef {{good: number, chances: Chance[]}} Odds */

/** @type {WeakMap<Seat, {commands: string[], reply: Promise<(Odds|null)[]>}>} */
const batches = new WeakMap();
/** @type {Promise<unknown>|undefined} */
let frame;

/**
 * Everything asked for at once goes in one request.
 * @param {Seat} seat
 * @param {Command} command
 * @returns {Promise<Odds|null>} Null where nothing is rolled, or the bridge cannot say.
 */
export async function oddsOf(seat, command) {
  const batch = batches.get(seat) ?? openBatch(seat);
  const wanted = JSON.stringify(command);
  if (!batch.commands.includes(wanted)) batch.commands.push(wanted);
  return (await batch.reply)[batch.commands.indexOf(wanted)] ?? null;
}

/** @param {number} probability Never rounded to a certainty that it is not. */
export function percent(probability) {
  const whole = Math.round(probability * 100);
  if (whole === 0 && probability > 0) return "<1%";
  return whole === 100 && probability < 1 - 1e-9 ? ">99%" : `${whole}%`;
}

/** @param {Seat} seat */
function openBatch(seat) {
  /** @type {string[]} */
  const commands = [];
  const ask = async () => {
    await Promise.resolve();
    batches.delete(seat);
    try {
      return (await seat.request("POST", "/odds", { commands: commands.map((text) => JSON.parse(text)) })).odds;
    } catch (error) {
      if (error instanceof Refusal) return [];
      throw error;
    }
  };
  const batch = { commands, reply: ask() };
  batches.set(seat, batch);
  return batch;
}

/** Settles for all who wait at once, when the result of the last click has been drawn. */
function afterTheFrame() {
  frame ??= new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))).then(() => (frame = undefined));
  return frame;
}

/** A command's chance of going the actor's way, kept up to date. With `detailed`, the chance of every outcome. */
export class OddsElement extends SeatedElement {
  /** @type {() => Command} */
  command = () => ({ type: "" });
  /** @type {string|undefined} */
  actor;
  detailed = false;
  #asked = 0;

  sit() {
    this.classList.add(this.detailed ? "ep-chances" : "ep-odds");
    this.on("view", () => this.refresh());
    this.closest("form")?.addEventListener("change", () => this.refresh(), { signal: this.signal });
    this.refresh();
  }

  async refresh() {
    const asked = ++this.#asked;
    await afterTheFrame();
    if (asked !== this.#asked || !this.isConnected) return;
    const odds = await oddsOf(this.seat, this.command());
    if (asked !== this.#asked) return;
    if (!odds) return this.replaceChildren();
    if (this.detailed) return this.replaceChildren(...spread(odds.chances));
    const forEnemy = this.seat.view?.enemies[this.actor ?? ""];
    this.textContent = percent(forEnemy ? 1 - odds.good : odds.good);
    this.title = odds.chances.map((chance) => `${chance.label}: ${percent(chance.probability)}`).join("\n");
  }
}

/** @param {Chance[]} chances */
function spread(chances) {
  const possible = chances.filter((chance) => chance.probability > 0);
  const slices = possible.map(({ good, probability }) => {
    const slice = h("i", { "data-good": good });
    slice.style.flexGrow = String(probability * 100);
    return slice;
  });
  const legend = possible.map(({ good, label, probability }) =>
    h("li", { "data-good": good }, h("b", {}, percent(probability)), ` ${label}`),
  );
  return [h("div", { "aria-hidden": true }, slices), h("ul", { "aria-label": t("odds.title") }, legend)];
}

customElements.define("earpiece-odds", OddsElement);
