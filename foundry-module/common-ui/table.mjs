import "./action-bar.mjs";
import { actingAs, actorsOf, bestAim, spreadOut } from "./aim.mjs";
import "./banter/voice.mjs";
import { h } from "./dom.mjs";
import "./feed.mjs";
import { GameElement } from "./game.mjs";
import "./gm-panel.mjs";
import { historyButtons } from "./gm/timeline.mjs";
import "./listening/command-box.mjs";
import "./missions/mission.mjs";
import "./notices.mjs";
import { part, patch } from "./patch.mjs";
import "./roster.mjs";
import { Rota } from "./rota.mjs";
import { t } from "./text.mjs";

/** @import {Child} from "./dom.mjs" */

/** A whole table, fit to be shown to everyone at it. The GM's secrets are behind one button. */
export class Table extends GameElement {
  redrawOn = ["view", "aim"];
  /** The host has its own voice, command box, notices, GM panel and way to aim. */
  hosted = false;
  /** @type {Child} Goes before the table's name. */
  home;
  #name = h("h1");
  #history = h("div", { class: "ep-row" });
  #headline = h("div", { class: "ep-headline" });
  #rota = new Rota();

  sit() {
    const { seat, hosted } = this;
    const stage = h(
      "div",
      { class: "ep-stage" },
      this.#headline,
      h("earpiece-mission", { seat }),
      h(
        "div",
        { class: "ep-sides" },
        h("earpiece-roster", { seat, side: "spies" }),
        h("earpiece-roster", { seat, side: "enemies" }),
      ),
      h("earpiece-action-bar", { seat, takesFocus: !hosted }),
    );
    const box = !hosted && h("earpiece-command-box", { seat, hotkey: "V" });
    const floor = h(
      "div",
      { class: "ep-floor" },
      stage,
      h("div", { class: "ep-wire" }, h("earpiece-feed", { seat }), box),
    );
    const tools = !hosted && [h("earpiece-voice", { seat }), this.#history, seat.isGM && this.#panelButton(floor)];
    this.replaceChildren(
      ...(hosted
        ? []
        : [h("header", { class: "ep-strip" }, this.home, this.#name, tools), h("earpiece-notices", { seat })]),
      floor,
    );
    if (hosted) return;
    this.on("entry", ({ entry }) => {
      const next = seat.view && this.#rota.next(seat.view, entry);
      if (next) seat.aim(actingAs(seat, next));
    });
  }

  /** @type {GameElement["draw"]} */
  draw(view, game) {
    if (this.#name.textContent !== view.name) this.#name.textContent = view.name;
    const { side, text } = game.headline?.(view) ?? { side: null, text: view.name };

    this.classList.toggle("ep-busy", Boolean(view.pending) || actorsOf(view).length > 0);
    this.dataset.seq = String(view.seq);
    this.#headline.dataset.side = side ?? "";
    patch(this.#headline, [
      part("turn", text, () => h("h2", {}, text)),
      part("status", view.seq, () => h("div", { class: "ep-row" }, game.status?.(view))),
    ]);
    if (this.hosted) return;
    patch(this.#history, historyButtons(this.seat).slice(0, 1));
    this.#keepAim();
  }

  /** Spoken and typed commands read the seat's aim, so it must be what the screen shows. */
  #keepAim() {
    const { selected, targets } = this.seat;
    const aim = spreadOut(this.seat, bestAim(this.seat));
    if (JSON.stringify(aim) !== JSON.stringify({ selected, targets })) this.seat.aim(aim);
  }

  /**
   * A closed panel is not on the page at all, and neither are its secrets.
   * @param {HTMLElement} floor
   */
  #panelButton(floor) {
    const panel = h("earpiece-gm-panel", { seat: this.seat });
    const toggle = () => {
      if (panel.isConnected) panel.remove();
      else floor.prepend(panel);
      button.ariaExpanded = String(panel.isConnected);
    };
    const button = h("button", { class: "ep-gm-button", "aria-expanded": false, onclick: toggle }, t("gm.title"));
    // Wherever the focus is: the GM may be about to turn the screen round.
    const escape = (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Escape" || !panel.isConnected) return;
      toggle();
      if (document.activeElement === document.body) button.focus();
    };
    addEventListener("keydown", escape, { signal: this.signal });
    return button;
  }
}

customElements.define("earpiece-table", Table);
