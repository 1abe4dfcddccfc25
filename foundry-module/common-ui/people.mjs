import { firstClick, h } from "./dom.mjs";
import { actionButton } from "./forms.mjs";
import { GameElement } from "./game.mjs";
import { part, patch } from "./patch.mjs";
import { portrait } from "./portraits.mjs";
import { t } from "./text.mjs";

/** @import {GameUI} from "./game.mjs" */
/** @import {Seat} from "./seat.mjs" */
/** @import {Json} from "./types.mjs" */

/**
 * @typedef {object} Face
 * @property {string} name
 * @property {string} picture
 * @property {string} appearance
 * @property {string} wants
 * @property {string[]} topics
 */

const RULINGS = ["unlock", "hold_firm"];

/** Those whom the spies can talk to. A click addresses one in the command box, and shows what to ask. */
export class People extends GameElement {
  /** @type {string|null} */
  #addressed = null;

  /** @type {GameElement["draw"]} */
  draw(view, game) {
    /** @type {Face[]} */
    const people = view.people;
    if (view.pending) this.#addressed = null; // the dice need the room
    const addressed = people.find(({ name }) => name === this.#addressed);
    const rulings = view.actions.filter(({ command }) => RULINGS.includes(command.type));
    this.hidden = !people.length && !rulings.length;
    Object.assign(this, { role: "group", ariaLabel: t("people.title") });
    patch(this, [
      people.length > 0 && part("title", null, () => h("span", { class: "ep-label" }, t("people.title"))),
      ...people.map((one) => part(`:${one.name}`, [one, one === addressed], () => this.#face(one, game))),
      addressed && part("openers", addressed, () => this.#openers(addressed)),
      rulings.length > 0 &&
        part("rulings", rulings, () =>
          h(
            "div",
            { class: "ep-row" },
            h("span", {}, t("people.ruling")),
            rulings.map((action) => actionButton(this.seat, action, { primary: action.command.type === "unlock" })),
          ),
        ),
    ]);
  }

  /**
   * @param {Face} person
   * @param {GameUI} game
   */
  #face(person, game) {
    const { name, appearance } = person;
    const shown = [portrait(person, "enemies", game, this.seat), name];
    if (this.seat.isScreen) return h("span", { class: "ep-person" }, shown);
    const pressed = name === this.#addressed;
    const onclick = () => {
      this.#addressed = pressed ? null : name;
      this.seat.emit("draft", pressed ? "" : `${name}, `);
      this.redraw();
    };
    return h(
      "button",
      { type: "button", class: "ep-person", title: appearance, "aria-pressed": pressed, onclick },
      shown,
    );
  }

  /** @param {Face} person */
  #openers({ name, appearance, topics }) {
    /** @type {(label: string, phrase: string) => HTMLElement} */
    const opener = (label, phrase) => {
      const onclick = firstClick(() => this.seat.emit("say", phrase));
      return h("button", { type: "button", class: "ep-quiet", onclick }, h("span", {}, label));
    };
    const draftAs = () => this.seat.emit("draft", t("people.phrase.as", { name }));
    return h(
      "div",
      { class: "ep-row ep-openers" },
      appearance && h("i", {}, appearance),
      opener(t("people.hello"), t("people.phrase.hello", { name })),
      topics.map((topic) => opener(t("people.topic", { topic }), t("people.phrase.ask", { name, topic }))),
      opener(t("people.hiding"), t("people.phrase.hiding", { name })),
      this.seat.isGM &&
        !this.seat.view?.house_rules.directed &&
        h("button", { type: "button", class: "ep-quiet", onclick: draftAs }, t("people.speakAs")),
    );
  }
}

/**
 * For the GM's eyes: what a scene's people tell and hide.
 * @param {Seat} seat
 * @param {Json[]} people As in the mission's file.
 * @param {Json[]} scenes As the spies know them.
 */
export function peopleNotes(seat, people, scenes) {
  /** @type {string[]} */
  const intel = scenes.flatMap((scene) => scene.intel);
  /** @type {(label: string, topic: Json, control?: HTMLElement) => HTMLElement} */
  const row = (label, { about, says }, control) =>
    h(
      "li",
      {},
      h("span", {}, h("b", { class: "ep-label" }, label), ` ${about.split(",")[0]}: `, h("q", {}, says)),
      control,
    );
  /** @type {(person: string, secret: Json, topic: number) => HTMLElement} */
  const unlock = (person, { says }, topic) => {
    if (intel.some((piece) => piece.includes(says)))
      return h("span", { class: "ep-tag", "data-tone": "good" }, t("mission.told"));
    const onclick = firstClick(() => seat.send({ type: "unlock", person, topic }));
    return h(
      "button",
      { type: "button", "data-key": `${person}${topic}`, onclick },
      t("people.unlock"),
      h("span", { class: "ep-unseen" }, `${person} ${topic}`),
    );
  };
  return h(
    "div",
    { class: "ep-stack" },
    people.map(({ name, wants, tells = [], hides = [] }) => [
      h("p", {}, h("b", {}, name), wants && ` ${t("people.wants", { wants })}`),
      h(
        "ul",
        { class: "ep-list ep-pieces" },
        /** @type {Json[]} */ (hides).map((secret, place) =>
          row(t("people.hides"), secret, unlock(name, secret, place + 1)),
        ),
      ),
      tells.length > 0 &&
        h(
          "details",
          {},
          h("summary", {}, t("people.tellsAnyone")),
          h(
            "ul",
            { class: "ep-list ep-pieces" },
            /** @type {Json[]} */ (tells).map((topic) => row("", topic)),
          ),
        ),
    ]),
  );
}

customElements.define("earpiece-people", People);
