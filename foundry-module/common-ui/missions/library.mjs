import { h } from "../dom.mjs";
import { inputForm } from "../forms.mjs";
import { isRelayed, Refusal } from "../link.mjs";
import { SeatedElement } from "../seated-element.mjs";
import { t } from "../text.mjs";
import { openEditor } from "./editor.mjs";
import { readMission } from "./files.mjs";
import { coverOf } from "./mission-picker.mjs";

/** @import {Manuscript} from "./editor.mjs" */
/** @import {Cover} from "./mission-picker.mjs" */

const LARGEST_EDITED = 256 * 1024;

/** Where a mission comes from: a starter, a file or the model. It is drawn once, so a draft outlasts a closed panel. */
export class MissionLibrary extends SeatedElement {
  /** @type {Manuscript} */
  #manuscript = { text: "" };
  #shelf = h("ul", { class: "ep-list ep-covers" });
  #reopen = h(
    "button",
    { type: "button", hidden: true, onclick: () => openEditor(this.seat, this.#manuscript) },
    t("mission.library.reopen"),
  );

  async sit() {
    const { seat } = this;
    if (isRelayed(seat.link))
      return this.replaceChildren(h("p", { class: "ep-muted" }, t("mission.library.elsewhere")));
    if (!this.contains(this.#shelf)) this.replaceChildren(this.#reopen, this.#shelf, this.#upload(), this.#draft());
    if (this.#shelf.firstChild) return;
    /** @type {Cover[]} */
    const covers = (await seat.attempt(seat.link.request("GET", "/api/missions")))?.missions ?? [];
    this.#shelf.replaceChildren(...covers.filter(({ game }) => game === seat.view?.game).map((c) => this.#starter(c)));
  }

  /** @param {Cover} cover */
  #starter(cover) {
    const { seat } = this;
    const fetch = () => seat.link.request("GET", `/api/missions/${cover.name}`);
    const play = async () => seat.play({ type: "open_mission", mission: (await fetch()).mission });
    const edit = () => seat.attempt(fetch().then(({ text }) => this.#edit({ text })));
    const label = [t("mission.library.edit"), h("span", { class: "ep-unseen" }, cover.title)];
    return coverOf(cover, play, h("button", { type: "button", onclick: edit }, label));
  }

  #upload() {
    const fault = h("p", { class: "ep-fault", role: "alert" });
    const load = async () => {
      const file = input.files?.[0];
      if (!file) return;
      fault.textContent = "";
      try {
        this.#edit(await readMission(this.seat.link, file));
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        const text = file.size <= LARGEST_EDITED ? await file.text() : "";
        // What is not UTF-8 would reach the editor with letters missing.
        if (text && !text.includes("\ufffd")) this.#edit({ text, mistake: error.message });
        else fault.textContent = error.message;
      } finally {
        input.value = ""; // so that choosing the mended file counts as a change
      }
    };
    /** @type {HTMLInputElement} */
    const input = h("input", { type: "file", accept: ".yaml,.yml,.json,.txt", onchange: load });
    return h("div", {}, h("label", { class: "ep-field" }, h("b", {}, t("mission.library.file")), input), fault);
  }

  #draft() {
    const status = h("p", { class: "ep-muted", role: "status" });
    const form = inputForm({
      inputs: [{ name: "idea", kind: "text", label: t("mission.library.idea"), required: true, max: 1000 }],
      submit: t("mission.library.draft"),
      onSubmit: async ({ idea }) => {
        const { link, view } = this.seat;
        status.textContent = t("mission.library.drafting");
        const asked = link.request("POST", "/api/mission-drafts", { game: view?.game, idea });
        this.#edit(await asked.finally(() => (status.textContent = "")));
      },
    });
    form.querySelector("input")?.setAttribute("placeholder", t("mission.library.example"));
    form.append(status);
    return form;
  }

  /** @param {Manuscript} manuscript */
  #edit(manuscript) {
    this.#manuscript = manuscript;
    this.#reopen.hidden = false;
    // A draft that arrives once the panel is shut must not spring its secrets on a shared screen.
    if (this.isConnected) openEditor(this.seat, manuscript);
  }
}

customElements.define("earpiece-mission-library", MissionLibrary);
