import "./action-bar.mjs";
import { actingAs, actorsOf } from "./aim.mjs";
import "./banter/voice.mjs";
import "./casting.mjs";
import { h, nodes } from "./dom.mjs";
import "./feed.mjs";
import { GameElement } from "./game.mjs";
import { historyButtons } from "./gm/timeline.mjs";
import { desk } from "./layouts/desk.mjs";
import "./listening/command-box.mjs";
import "./missions/mission.mjs";
import "./notices.mjs";
import { part, patch, readout } from "./patch.mjs";
import "./people.mjs";
import "./questions/rules.mjs";
import "./roster.mjs";
import { Rota } from "./rota.mjs";
import { whoseTurn } from "./turn.mjs";

/** @import {Child} from "./dom.mjs" */

/** @typedef {"name"|"headline"|"history"|"mission"|"people"|"sides"|"casting"|"bar"|"feed"|"box"|"voice"|"rules"|"notices"} Piece */
/** @typedef {(table: Table, pieces: Record<Piece, HTMLElement>) => Child[]} Layout One screen's choice of pieces. */

/** A whole table. Every screen is made of the same pieces, and its layout says which go where. */
export class Table extends GameElement {
  /** The host has its own voice, command box, notices, GM panel and way to aim. */
  hosted = false;
  /** @type {Layout} */
  layout = desk;
  /** @type {Child} Goes before the table's name. */
  home;
  /** @type {Child} The host's own controls. */
  tools;
  #name = h("h1");
  #history = h("div", { class: "ep-row" });
  #headline = h("div", { class: "ep-headline" });
  #rota = new Rota();
  /** @type {string|undefined} What this player was last called on for. */
  #called;

  sit() {
    const { seat, hosted } = this;
    const sides = ["spies", "enemies"].map((side) => h("earpiece-roster", { seat, side }));
    const pieces = {
      name: this.#name,
      headline: this.#headline,
      history: this.#history,
      mission: h("earpiece-mission", { seat }),
      people: h("earpiece-people", { seat }),
      sides: h("div", { class: "ep-sides" }, sides),
      casting: h("earpiece-casting", { seat, hidden: true }),
      bar: h("earpiece-action-bar", { seat, takesFocus: !hosted, keepsAim: !hosted }),
      feed: h("earpiece-feed", { seat }),
      box: h("earpiece-command-box", { seat, hotkey: "V" }),
      voice: h("earpiece-voice", { seat }),
      rules: h("earpiece-rules", { seat }),
      notices: h("earpiece-notices", { seat }),
    };
    this.replaceChildren(...nodes(this.layout(this, pieces)));
    if (hosted) return;
    this.on("entry", ({ entry }) => {
      const next = seat.view && this.#rota.next(seat.view, entry);
      if (next) seat.aim(actingAs(seat, next));
    });
  }

  /** @type {GameElement["draw"]} */
  draw(view, game) {
    if (this.#name.textContent !== view.name) this.#name.textContent = view.name;
    const headline = game.headline?.(view) ?? { side: null, text: view.name };
    const turn = view.player && !this.hosted ? whoseTurn(view) : {};
    const text = turn.text ?? headline.text;

    this.classList.toggle("ep-busy", Boolean(view.pending) || actorsOf(view).length > 0);
    Object.assign(this.dataset, { seq: view.seq, pending: view.pending?.kind ?? "" });
    this.#headline.dataset.side = turn.mine ? "mine" : (headline.side ?? "");
    patch(this.#headline, [
      part("turn", text, () => h("h2", {}, text)),
      readout("status", h("div", { class: "ep-row" }, game.status?.(view))),
    ]);
    if (this.hosted) return;
    if (turn.mine !== this.#called) this.seat.emit("turn", (this.#called = turn.mine) && text);
    patch(this.#history, historyButtons(this.seat).slice(0, 1));
  }
}

customElements.define("earpiece-table", Table);
