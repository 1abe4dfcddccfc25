import { firstClick, h } from "../dom.mjs";
import { Refusal } from "../link.mjs";
import "../missions/danger.mjs";
import { paragraphs } from "../missions/mission-element.mjs";
import { sceneNotes } from "../missions/scene-notes.mjs";
import { part, patch } from "../patch.mjs";
import { tag } from "../pieces.mjs";
import { SeatedElement } from "../seated-element.mjs";
import { t } from "../text.mjs";

/** @import {Child} from "../dom.mjs" */
/** @import {Command, Json} from "../types.mjs" */

/** @typedef {{text: string, command: Command, source: string, played: boolean}} Option */
/** @typedef {{number: number, kind: string, asked: string, options: Option[]}} Whisper */

const KINDS = ["complications", "person", "enemy", "scene", "oracle", "missed"];
const MOST_TYPED = 200;

/** Ideas for the GM's eyes alone. Nothing reaches the table until one is clicked. */
export class Whispers extends SeatedElement {
  #input = h("input", { name: "wish", autocomplete: "off", maxLength: MOST_TYPED });
  #fault = h("p", { class: "ep-fault", role: "alert" });
  #list = h("div", { class: "ep-stack" });
  #turn = 0;

  sit() {
    Object.assign(this.#input, { ariaLabel: t("whispers.box"), placeholder: t("whispers.placeholder") });
    const buttons = KINDS.map((kind) =>
      h("button", { type: "button", onclick: firstClick(() => this.#ask(kind)) }, t(`whispers.ask.${kind}`)),
    );
    const form = h("form", {}, this.#input, h("div", {}, buttons), this.#fault);
    form.onsubmit = (event) => {
      event.preventDefault();
      if (this.#input.value.trim()) this.#ask();
    };
    this.replaceChildren(form, this.#list);
    const look = () => this.#request("POST", "/whispers/seen");
    this.on("hello", look);
    this.on("whispers", look);
    let known = JSON.stringify(this.seat.view?.mission);
    this.on("view", ({ mission }) => known !== (known = JSON.stringify(mission)) && look());
    look();
  }

  /** @param {string} [kind] By default, whatever the words ask for. */
  async #ask(kind) {
    const words = this.#input.value;
    this.#fault.textContent = "";
    if ((await this.#request("POST", "/whispers", { kind, words })) && this.#input.value === words)
      this.#input.value = "";
  }

  /**
   * Each of these routes replies with everything that there is to show.
   * @param {string} method
   * @param {string} path
   * @param {Json} [body]
   */
  async #request(method, path, body) {
    const turn = ++this.#turn;
    try {
      const shown = await this.seat.request(method, path, body);
      if (turn === this.#turn) this.#draw(shown);
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (body) this.#fault.textContent = error.message;
      return false;
    }
  }

  /** @param {Json} shown */
  #draw({ whispers, model, notes }) {
    const allow = () => this.#request("PUT", "/whispers/settings", { notes: !notes });
    patch(this.#list, [
      ...whispers.map((/** @type {Whisper} */ whisper) => part(whisper.kind, whisper, () => this.#card(whisper))),
      !whispers.length && part("empty", null, () => h("p", { class: "ep-muted" }, t("whispers.empty"))),
      model &&
        part("notes", notes, () =>
          h(
            "label",
            { class: "ep-tick" },
            h("input", { type: "checkbox", name: "notes", checked: notes, onchange: allow }),
            t("whispers.notes"),
          ),
        ),
    ]);
  }

  /** @param {Whisper} whisper */
  #card({ number, kind, asked, options }) {
    const another = () => this.#request("POST", "/whispers", { kind, words: asked });
    const heading = t(`whispers.ask.${kind}`);
    return h(
      "section",
      { "data-kind": kind, "aria-label": heading },
      h(
        "header",
        { class: "ep-row" },
        h("h3", {}, heading),
        h("span", { class: "ep-muted" }, asked),
        !["oracle", "missed"].includes(kind) &&
          h("button", { type: "button", class: "ep-quiet", onclick: another }, t("whispers.another")),
      ),
      options.length
        ? h(
            "ul",
            { class: "ep-list" },
            options.map((option, place) => this.#option(option, place, number)),
          )
        : h("p", { class: "ep-muted" }, t("whispers.nothingMissed")),
    );
  }

  /**
   * @param {Option} option
   * @param {number} place
   * @param {number} whisper
   */
  #option({ text, command, source, played }, place, whisper) {
    const { seat } = this;
    const { person, enemies } = command;
    const scene = command.type === "add_scene" && command.scene;
    const take = firstClick(() => seat.send(command));
    const label = t(`whispers.take.${enemies ? "add_person" : command.type}`);
    return h(
      "li",
      {},
      played
        ? tag(t("whispers.taken"), "good")
        : h("button", { type: "button", "data-key": `${whisper}:${place}`, onclick: take }, label),
      h("div", { class: "ep-prose" }, scene && h("b", {}, scene.title), paragraphs(text)),
      ["model", "notes"].includes(source) &&
        tag(t(`whispers.source.${source}`), source === "notes" ? "warn" : undefined),
      person && dossier(person),
      (scene || enemies) && sceneNotes(scene || command),
      !played &&
        (scene?.enemies || enemies) &&
        h("earpiece-danger", { seat, path: `/whispers/danger?whisper=${whisper}&option=${place}` }),
      scene && !scene.enemies && h("p", {}, tag(t("mission.danger.safe"), "good"), " ", t("whispers.nobodyToFight")),
      scene &&
        scene.people.map((/** @type {Json} */ one) => h("details", {}, h("summary", {}, one.name), dossier(one))),
    );
  }
}

/** @param {Json} person */
function dossier({ wants, tells = [], hides = [] }) {
  /** @type {(name: string, words: Child) => HTMLElement} */
  const row = (name, words) => h("p", {}, h("b", { class: "ep-label" }, t(`whispers.person.${name}`)), " ", words);
  const quoted = (/** @type {string} */ name) => (/** @type {Json} */ topic) => row(name, h("q", {}, topic.says));
  return h("div", { class: "ep-dossier" }, row("wants", wants), tells.map(quoted("says")), hides.map(quoted("hides")));
}

customElements.define("earpiece-whispers", Whispers);
