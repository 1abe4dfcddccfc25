import { isAmendable } from "../action-card.mjs";
import { openCorrections } from "../corrections.mjs";
import { h } from "../dom.mjs";
import { GameElement } from "../game.mjs";
import { part, patch } from "../patch.mjs";
import { cardName, tag } from "../pieces.mjs";
import { logged } from "../seat.mjs";
import { t } from "../text.mjs";

/** @import {Seat} from "../seat.mjs" */
/** @import {Entry, GameEvent} from "../types.mjs" */

const PAGE = 30;
const CLOCK = new Intl.DateTimeFormat(undefined, { weekday: "short", hour: "numeric", minute: "2-digit" });

/**
 * Undo and redo, in that order. They stay in place when there is nothing to take back, and so does the focus.
 * @param {Seat} seat
 */
export function historyButtons(seat) {
  return ["undo", "redo"].map((type) => {
    const possible = Boolean(seat.view?.actions.some((action) => action.command.type === type));
    const onclick = () => possible && seat.send({ type });
    return part(type, possible, () =>
      h("button", { type: "button", "aria-disabled": !possible, onclick }, t(`gm.${type}`)),
    );
  });
}

/** Who did what, newest first, secrets included, and the way back to any of it. */
export class Timeline extends GameElement {
  redrawOn = ["hello", "entry"];
  /** @type {Entry[]} As many as have been asked for, without a gap. */
  #entries = [];
  #shown = PAGE;
  #buttons = h("div", { class: "ep-row" });
  #list = h("ol", { class: "ep-list ep-timeline" });
  #more = h("div", { class: "ep-row" });

  sit() {
    const restart = () => {
      this.#entries = [...this.seat.entries];
      this.#shown = PAGE;
    };
    restart();
    this.on("hello", restart);
    this.on("entry", (/** @type {{entry: Entry}} */ { entry }) => {
      this.#entries = logged(this.#entries.slice(-this.#shown), entry);
    });
    this.replaceChildren(this.#buttons, this.#list, this.#more);
  }

  draw() {
    const shown = this.#entries.slice(-this.#shown).reverse();
    const oldest = shown.at(-1)?.seq ?? 0;
    patch(this.#buttons, historyButtons(this.seat));
    patch(this.#list, [
      ...shown.map((entry, place) =>
        part(String(entry.seq), [entry.struck, place === 0], () => this.#row(entry, place === 0)),
      ),
      !shown.length && part("nothing", null, () => h("li", { class: "ep-empty" }, t("gm.noHistory"))),
    ]);
    patch(this.#more, [
      oldest > 1 &&
        part("older", null, () => h("button", { type: "button", onclick: () => this.#older() }, t("gm.older"))),
      oldest === 1 && part("start", null, () => this.#rewind(0, t("gm.rewindAll"))),
    ]);
  }

  async #older() {
    const shown = this.#entries.slice(-this.#shown);
    const before = shown[0].seq;
    const page = await this.seat.attempt(this.seat.request("GET", `/log?before=${before}&limit=${PAGE}`));
    if (!page) return;
    this.#entries = [...page.entries, ...this.#entries.filter((entry) => entry.seq >= before)];
    this.#shown = this.#entries.length;
    this.redraw();
  }

  /**
   * @param {Entry} entry
   * @param {boolean} latest
   */
  #row({ seq, time, by, events, struck, role, command }, latest) {
    const who = by === null ? t("gm.gm") : (this.seat.players?.[by] ?? by);
    const rolled = new Set(events.filter(isAmendable).map((event) => event.action));
    const change = (/** @type {GameEvent} */ { action }, /** @type {number} */ place) =>
      !struck &&
      rolled.has(action) &&
      events[place + 1]?.action !== action &&
      h(
        "button",
        { type: "button", class: "ep-quiet", onclick: () => openCorrections(this.seat, action) },
        t("corrections.title"),
      );
    return h(
      "li",
      { "data-seq": seq, "data-role": role, "data-struck": struck },
      h(
        "header",
        { class: "ep-row" },
        h("span", { class: "ep-label" }, `${seq} · ${who} · ${CLOCK.format(time * 1000)}`),
        !latest && this.#rewind(seq, t("gm.rewind")),
      ),
      events.map((event, place) =>
        h(
          "p",
          {},
          h(struck ? "s" : "span", {}, told(event)),
          " ",
          event.secret && tag(t("gm.secretEvent"), "bad"),
          change(event, place),
        ),
      ),
      !events.length && h("p", {}, command?.type.replaceAll("_", " ")),
    );
  }

  /**
   * @param {number} to
   * @param {string} text
   */
  #rewind(to, text) {
    return h(
      "button",
      { type: "button", class: "ep-quiet", onclick: () => this.seat.send({ type: "rewind", to }) },
      text,
    );
  }
}

/** @param {GameEvent} event */
function told({ text, rolls = [], card, reason }) {
  const chance = [...rolls.map(({ sides, face }) => `d${sides}: ${face}`), ...(card ? [cardName(card)] : [])].join(
    ", ",
  );
  return [text, chance && `(${chance})`, reason && t("card.reason", { reason })].filter(Boolean).join(" ");
}

customElements.define("earpiece-gm-timeline", Timeline);
