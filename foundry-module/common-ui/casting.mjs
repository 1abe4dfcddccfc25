import { h } from "./dom.mjs";
import { actionButton, openAction } from "./forms.mjs";
import { GameElement } from "./game.mjs";
import { part, patch } from "./patch.mjs";
import { characterSheet, JOINS } from "./roster.mjs";
import { t } from "./text.mjs";

/** For a player who has no spy: claim one that is free, or build one. */
export class Casting extends GameElement {
  /** @type {GameElement["draw"]} */
  draw(view, game) {
    const { seat } = this;
    const offered = (/** @type {string} */ type) => view.actions.filter(({ command }) => command.type === type);
    const [claims, [build]] = [offered("claim"), offered(JOINS.spies)];
    this.hidden = !view.player || !(claims.length || build);
    if (this.hidden) return patch(this, []);
    patch(this, [
      part("title", claims.length > 0, () => h("h2", {}, t(claims.length ? "casting.pick" : "casting.none"))),
      ...claims.map((claim) => {
        const spy = view.spies[claim.command.target];
        const button = () => actionButton(seat, claim, { primary: true });
        return part(`:${claim.command.target}`, spy, () =>
          h("div", { class: "ep-tile ep-paper" }, characterSheet(spy, "spies", game, button(), seat)),
        );
      }),
      build &&
        part("build", [build, claims.length], () =>
          h(
            "button",
            { class: claims.length ? null : "ep-primary", onclick: () => openAction(seat, build) },
            t("casting.build"),
          ),
        ),
    ]);
  }
}

customElements.define("earpiece-casting", Casting);
