import { openDialog } from "../dialog.mjs";
import { h } from "../dom.mjs";
import { inputForm } from "../forms.mjs";
import { Refusal } from "../link.mjs";
import { t } from "../text.mjs";
import { readMission, saveFile } from "./files.mjs";
import { standing } from "./mission-element.mjs";

/** @import {Seat} from "../seat.mjs" */
/** @import {Input} from "../types.mjs" */

/** @typedef {{text: string, repairs?: string[], mistake?: string}} Manuscript */

/**
 * Read and change a mission before it is played. Edits go straight into `manuscript`, so closing loses nothing.
 * @param {Seat} seat
 * @param {Manuscript} manuscript
 */
export function openEditor(seat, manuscript) {
  const page = h("textarea", {
    "aria-label": t("mission.editor.text"),
    value: manuscript.text,
    spellcheck: false,
    rows: 20,
    oninput: () => Object.assign(manuscript, { text: page.value, mistake: undefined }),
  });
  const verdict = h("p", { class: "ep-verdict", role: "status" });

  /** @param {string} message */
  function showMistake(message) {
    Object.assign(verdict, { textContent: message }).dataset.tone = "bad";
    selectLine(page, Number(/^Line (\d+)/.exec(message)?.[1] ?? 0));
  }

  async function check() {
    try {
      const { mission } = await readMission(seat.link, new Blob([page.value]));
      Object.assign(verdict, { textContent: t("mission.editor.valid", mission) }).dataset.tone = "good";
      return mission;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      showMistake(error.message);
      return null;
    }
  }

  const save = async () => saveFile((await check())?.title ?? "", "yaml", page.value);
  /** @type {Input} */
  const recruit = {
    name: "recruit",
    kind: "flag",
    label: t("mission.editor.recruit"),
    default: !standing(seat.view?.spies ?? {}).length,
  };
  const dialog = openDialog(t("mission.editor.title"), (close) => [
    repairsOf(manuscript),
    page,
    verdict,
    inputForm({
      inputs: [recruit],
      submit: t("mission.editor.start"),
      beside: [
        h("button", { type: "button", onclick: check }, t("mission.editor.check")),
        h("button", { type: "button", onclick: save }, t("mission.editor.save")),
      ],
      onSubmit: async (values) => {
        const mission = await check();
        if (mission) await seat.play({ type: "open_mission", mission, recruit: !!values.recruit }).then(close);
      },
    }),
  ]);
  dialog.classList.add("ep-editor");
  page.setSelectionRange(0, 0);
  page.scrollTop = 0;
  if (manuscript.mistake) showMistake(manuscript.mistake);
}

/** @param {Manuscript} manuscript */
function repairsOf({ repairs = [] }) {
  const items = repairs.map((repair) => h("li", {}, repair));
  const summary = h("summary", {}, t("mission.editor.repairs", { count: repairs.length }));
  return repairs.length > 0 && h("details", {}, summary, h("ul", {}, items));
}

/**
 * @param {HTMLTextAreaElement} page
 * @param {number} number From 1.
 */
function selectLine(page, number) {
  const lines = page.value.split("\n");
  if (!number || number > lines.length) return;
  const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
  // Focusing scrolls to a caret, but not to a selection.
  page.blur();
  page.setSelectionRange(start, start);
  page.focus();
  page.setSelectionRange(start, start + lines[number - 1].length);
}
