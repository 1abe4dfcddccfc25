import { h } from "../dom.mjs";
import { isRelayed } from "../link.mjs";
import { SeatedElement } from "../seated-element.mjs";
import { t } from "../text.mjs";
import { button, labelFor } from "./buttons.mjs";
import { Shelf } from "./shelf.mjs";

/** @import {Json} from "../types.mjs" */

/** The shelf at a table, with the missions that this table has played. */
export class MissionLibrary extends SeatedElement {
  /** @type {Shelf|undefined} */
  #shelf;

  sit() {
    const { seat } = this;
    if (isRelayed(seat.link)) return this.replaceChildren(h("p", { class: "ep-muted" }, t("shelf.elsewhere")));
    const shelf = (this.#shelf ??= new Shelf({
      link: seat.link,
      table: seat.table,
      game: seat.view?.game,
      play: (mission, options) => seat.play({ type: "open_mission", mission, ...options }),
    }));
    shelf.element.querySelector(".ep-played")?.remove();
    if (seat.view?.mission) shelf.element.append(this.#played(shelf));
    this.replaceChildren(shelf.element);
    shelf.watch(this.signal);
  }

  /** @param {Shelf} shelf */
  #played(shelf) {
    const list = h("ul", { class: "ep-list ep-pieces" });
    const row = (/** @type {Json} */ mission) => {
      const save = button(labelFor(t("shelf.save"), mission.title), async () => {
        await shelf.shelve({ mission }, { unseen: true });
        save.replaceWith(h("b", { "data-tone": "good" }, t("shelf.saved")));
      });
      return h("li", {}, mission.title, save);
    };
    const ontoggle = async () => {
      const played = fold.open && (await this.seat.attempt(this.seat.request("GET", "/played-missions")));
      if (played) list.replaceChildren(...played.missions.map(row));
    };
    /** @type {HTMLDetailsElement} */
    const fold = h("details", { class: "ep-played", ontoggle }, h("summary", {}, t("shelf.played")), list);
    return fold;
  }
}

customElements.define("earpiece-mission-library", MissionLibrary);
