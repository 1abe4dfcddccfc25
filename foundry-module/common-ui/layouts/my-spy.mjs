import { bestAim } from "../aim.mjs";
import { h } from "../dom.mjs";
import { GameElement } from "../game.mjs";
import { part, patch } from "../patch.mjs";
import { characterSheet } from "../roster.mjs";

/** The viewer's own spy. Of several, the one who is asked or acting. */
export class MySpy extends GameElement {
  redrawOn = ["view", "aim"];

  /** @type {GameElement["draw"]} */
  draw(view, game) {
    const { seat } = this;
    const own = Object.keys(view.spies).filter((id) => seat.isGM || view.spies[id].owner === view.player);
    const likeliest = [view.pending?.awaiting, bestAim(seat).selected, own.find((id) => !view.spies[id].defeated)];
    const spy = view.spies[likeliest.find((id) => id && own.includes(id)) ?? own[0]];
    const tile = () =>
      h(
        "div",
        { class: "ep-tile ep-paper", "data-state": spy.defeated ? "defeated" : null },
        characterSheet(spy, "spies", game, spy.name, seat),
      );
    patch(this, [spy && part("spy", spy, tile)]);
  }
}

customElements.define("earpiece-my-spy", MySpy);
