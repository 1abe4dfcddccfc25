import { actingAs, actorsOf, bestAim, targetInput, turnsOf } from "./aim.mjs";
import { withArrowKeys } from "./arrows.mjs";
import { h } from "./dom.mjs";
import { openAction } from "./forms.mjs";
import { GameElement } from "./game.mjs";
import { part, patch, readout } from "./patch.mjs";
import { hpMeter, pips } from "./pieces.mjs";
import { portrait } from "./portraits.mjs";
import { t } from "./text.mjs";

/** @import {Child} from "./dom.mjs" */
/** @import {GameUI, Side} from "./game.mjs" */
/** @import {Seat} from "./seat.mjs" */
/** @import {Character, View} from "./types.mjs" */

const CROWD = { spies: 4, enemies: 8 };
const FLAG_PX = 12;
export const JOINS = { spies: "add_spy", enemies: "add_enemy" };

/**
 * A character as the whole table may see them.
 * @param {Character} character
 * @param {Side} side
 * @param {GameUI} game
 * @param {Child} [title]
 * @param {Seat} [seat] For an uploaded picture.
 */
export function characterSheet(character, side, game, title, seat) {
  return h(
    "div",
    { class: "ep-character" },
    portrait(character, side, game, seat),
    h("div", { class: "ep-name" }, title),
    details(character, side, game),
  );
}

/**
 * @param {Character} character
 * @param {Side} side
 * @param {GameUI} game
 */
function details(character, side, game) {
  const meters = game.meters?.(character, side) ?? [hpMeter(character)];
  return h(
    "div",
    { class: "ep-details" },
    meters.map(({ label, value, max, shape }) => pips(label, value, max, shape)),
    (side === "spies" ? game.spy : game.enemy)?.(character),
  );
}

/** One side's characters. A click picks who acts, or whom they aim at. Hidden enemies are never here. */
export class Roster extends GameElement {
  redrawOn = ["view", "aim"];
  /** @type {Side} */
  side = "spies";
  #heading = h("header", { class: "ep-row" });
  #list = withArrowKeys(h("ul", { class: "ep-list" }), ".ep-pick");

  sit() {
    this.dataset.side = this.side;
    this.replaceChildren(this.#heading, this.#list);
  }

  /** @type {GameElement["draw"]} */
  draw(view, game) {
    const cast = Object.entries(view[this.side]).filter(([, character]) => !character.hidden);
    const standing = cast.filter(([, character]) => !character.defeated).length;
    const join = view.actions.find((action) => action.command.type === JOINS[this.side]);
    const joinButton = (/** @type {string} */ look) =>
      join && h("button", { class: look, onclick: () => openAction(this.seat, join) }, join.label);
    const urged = this.side === "spies" || !view.mission; // a mission brings its own enemies
    this.classList.toggle("ep-crowd", cast.length > CROWD[this.side]);
    patch(this.#heading, [
      part("title", null, () => h("h2", {}, t(`roster.${this.side}`))),
      cast.length > 0 &&
        part("count", standing, () => h("span", { class: "ep-label" }, t("roster.standing", { standing }))),
      cast.length > 0 && part("join", join, () => h("span", {}, joinButton("ep-quiet"))),
    ]);
    patch(this.#list, [
      ...cast.map(([id, character]) => part(`:${id}`, character, (tile) => this.#update(id, character, game, tile))),
      !cast.length &&
        part("nobody", [join, urged], () =>
          h("li", { class: "ep-empty" }, t(`roster.no.${this.side}`), joinButton(urged ? "ep-primary" : "")),
        ),
    ]);
    this.#mark(view);
  }

  /** @param {string} id */
  #newTile(id) {
    const look = this.side === "spies" ? "ep-tile ep-paper" : "ep-tile";
    const tile = h("li", { class: look, "data-id": id });
    tile.onanimationend = () => tile.classList.remove("ep-hurt");
    return tile;
  }

  /**
   * A tile stays, and only what shows a change is redrawn. All of a team change with their pool, and mostly unseen.
   * @param {string} id
   * @param {Character} character
   * @param {GameUI} game
   * @param {HTMLElement} [tile]
   */
  #update(id, character, game, tile = this.#newTile(id)) {
    const { name, appearance, picture, hp, defeated, away } = character;
    const state = defeated ? "defeated" : away ? "away" : game.spent?.(character) ? "spent" : null;
    const onclick = (/** @type {MouseEvent} */ event) =>
      this.#pick(id, event.shiftKey || event.ctrlKey || event.metaKey);
    const pick = { class: "ep-pick", "data-key": id, title: appearance || null, onclick };
    if (hp < Number(tile.dataset.hp)) tile.classList.add("ep-hurt");
    tile.dataset.hp = String(hp);
    if (state) tile.dataset.state = state;
    else delete tile.dataset.state;
    patch(tile, [
      part("sheet", null, () => h("div", { class: "ep-character" })),
      state && part("stamp", state, () => h("span", { class: "ep-stamp" }, t(`roster.${state}`))),
    ]);
    patch(/** @type {HTMLElement} */ (tile.firstChild), [
      part("portrait", [name, appearance, picture], () => portrait(character, this.side, game, this.seat)),
      part("name", [name, appearance], () => h("div", { class: "ep-name" }, h("button", pick, name))),
      readout("details", details(character, this.side, game)),
    ]);
    return tile;
  }

  /**
   * Aim changes on every turn, so it is an attribute of the tiles and not a reason to draw them again.
   * @param {View} view
   */
  #mark(view) {
    const { selected, targets } = bestAim(this.seat);
    const acting = view.pending ? view.pending.awaiting : actorsOf(view).length ? selected : null;
    const aimedAt = view.pending || !acting ? [] : targets;
    /** @type {HTMLElement[]} */
    const tiles = Array.from(this.#list.querySelectorAll(".ep-tile"));
    const roles = tiles.map(({ dataset: { id = "" } }) =>
      id === acting ? "acting" : aimedAt.includes(id) ? "target" : "",
    );
    const tabStop = Math.max(0, roles.findIndex(Boolean));
    tiles.forEach((tile, place) => {
      const role = roles[place];
      const button = /** @type {HTMLElement} */ (tile.querySelector(".ep-pick"));
      if (button.tabIndex < 0 === (place === tabStop)) button.tabIndex = place === tabStop ? 0 : -1;
      if (tile.dataset.role === role && button.ariaPressed) return;
      Object.assign(tile.dataset, { role, flag: role && t(`roster.${role}`) });
      button.ariaPressed = String(Boolean(role));
      if (role && place === tabStop) requestAnimationFrame(() => this.#bringIntoSight(tile));
    });
  }

  /**
   * Only the list scrolls. `scrollIntoView` would move the page, and the buttons with it, from under the pointer.
   * @param {HTMLElement} tile
   */
  #bringIntoSight(tile) {
    const [box, frame] = [tile.getBoundingClientRect(), this.#list.getBoundingClientRect()];
    if (box.top < frame.top || box.bottom > frame.bottom) this.#list.scrollBy(0, box.top - frame.top - FLAG_PX);
  }

  /**
   * @param {string} id
   * @param {boolean} also Add to the targets, or take from them, where an action takes several.
   */
  #pick(id, also) {
    const view = /** @type {View} */ (this.seat.view);
    const { selected, targets } = bestAim(this.seat);
    const opposed = !view[this.side][selected ?? ""];
    const canAim = turnsOf(view, selected).some((action) => targetInput(action)?.options?.includes(id));
    const canAct = actorsOf(view).includes(id);
    if (canAct && !(opposed && canAim)) return this.seat.aim(actingAs(this.seat, id));
    if (!canAim) return;
    const others = also ? targets.filter((target) => target !== id) : [];
    this.seat.aim({ selected, targets: also && targets.includes(id) ? others : [...others, id] });
  }
}

customElements.define("earpiece-roster", Roster);
