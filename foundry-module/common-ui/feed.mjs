import { isAmendable, updateCard } from "./action-card.mjs";
import { openCorrections } from "./corrections.mjs";
import { h } from "./dom.mjs";
import { GameElement } from "./game.mjs";
import { part, patch } from "./patch.mjs";
import { t } from "./text.mjs";

/** @import {Entry, GameEvent, Line} from "./types.mjs" */

/** @typedef {{action: string, events: GameEvent[], lines: Line[], struck: boolean}} Card */

const SHOWN = 30;
const NEWEST = 4; // the rest are drawn only while in sight
const ON_THE_PAGE = ["page", "echo"]; // the narrator reading out what can be seen already

/**
 * The story that the whole table may see, one card for each action, oldest first.
 * @param {Entry[]} entries
 * @param {Line[]} [lines]
 * @returns {Card[]}
 */
export function cardsOf(entries, lines = []) {
  const events = entries
    .filter((entry) => entry.role === "play")
    .flatMap(({ seq, struck, retells, events }) =>
      events.filter((event) => !event.secret).map((event) => ({ ...event, seq, struck, replayed: retells })),
    );
  const told = Map.groupBy(events, (event) => event.action);
  const replaced = new Set(lines.map((line) => line.replaces));
  const current = lines.filter((line) => !replaced.has(line.id) && !ON_THE_PAGE.includes(line.cue ?? ""));
  const said = Map.groupBy(current, (line) => line.action || `said:${line.cue === "reading" ? line.seq : line.id}`);
  const asides = [...said].filter(([action, [first]]) => !told.has(action) && first.seq >= (entries[0]?.seq ?? 0));
  const cards = [
    ...Array.from(told, ([action, all]) => ({ at: all[0].seq, ...cardOf(action, all, said.get(action) ?? []) })),
    ...asides.map(([action, lines]) => ({ at: lines[0].seq, action, events: [], lines, struck: false })),
  ];
  return cards.sort((a, b) => a.at - b.at);
}

/**
 * What stands, then whatever was undone since. A changed result takes the place of the old one.
 * @param {string} action
 * @param {GameEvent[]} all
 * @param {Line[]} said
 * @returns {Card}
 */
function cardOf(action, all, said) {
  const lastStanding = all.findLastIndex((event) => !event.struck);
  const lastTelling = all.findLast((event) => event.replayed)?.seq ?? 0;
  const struck = lastStanding < 0;
  const events = struck
    ? all.filter((event) => event.seq >= lastTelling)
    : all.filter((event, place) => !event.struck || (place > lastStanding && event.seq > lastTelling));
  const lines = said.filter((line) => !line.retired || (struck && events.some(({ id }) => id === line.event)));
  return { action, events, lines, struck };
}

/** Results and lines, newest first. */
export class Feed extends GameElement {
  redrawOn = ["hello", "entry", "line", "retired"];
  #list = h("div", { class: "ep-stack", role: "group", tabIndex: 0 });
  #announcer = h("p", { class: "ep-unseen", "aria-live": "polite" });
  /** @type {Map<string, {data: string, element: HTMLElement}>} */
  #cards = new Map();

  sit() {
    this.#list.ariaLabel = t("feed.title");
    this.replaceChildren(h("h2", {}, t("feed.title")), this.#list, this.#announcer);
    this.on("entry", (/** @type {{entry: Entry}} */ { entry }) => {
      const open = entry.events.filter((event) => !event.secret);
      this.#announce(open.map((event) => event.text).join(" "));
    });
    this.on("line", ({ line }) => this.#announce(`${line.speaker}: ${line.text}`));
  }

  /** @type {GameElement["draw"]} */
  draw() {
    const cards = cardsOf(this.seat.entries, this.seat.lines).slice(-SHOWN).reverse();
    const before = this.#cards;
    this.#cards = new Map();
    for (const [place, card] of cards.entries()) {
      const waiting = this.seat.view?.later.includes(card.action);
      const data = JSON.stringify([card, waiting]);
      const old = before.get(card.action);
      const element = old?.element ?? h("article");
      if (old?.data !== data) updateCard(element, card.events, { ...card, waiting, footer: this.#change(card) });
      element.toggleAttribute("data-old", place >= NEWEST);
      this.#cards.set(card.action, { data, element });
    }
    patch(this.#list, [
      ...Array.from(this.#cards, ([action, { element }]) => part(`:${action}`, null, () => element)),
      !cards.length && part("nothing", null, () => h("p", { class: "ep-empty" }, t("feed.empty"))),
    ]);
    if (!before.has(cards[0]?.action)) requestAnimationFrame(() => this.#list.scrollTo(0, 0));
  }

  /** @param {Card} card */
  #change({ action, events, struck }) {
    const rolled = events.some(isAmendable);
    if (!this.seat.isGM || struck || !rolled) return null;
    const props = { class: "ep-quiet", "aria-label": t("corrections.title"), title: t("corrections.title") };
    return h("button", { ...props, onclick: () => openCorrections(this.seat, action) }, "✎");
  }

  /**
   * A screen reader hears what is new, and not each card again as it grows.
   * @param {string} text
   */
  #announce(text) {
    this.#announcer.replaceChildren(...[...this.#announcer.children].slice(-2), h("span", {}, `${text} `));
  }
}

customElements.define("earpiece-feed", Feed);
