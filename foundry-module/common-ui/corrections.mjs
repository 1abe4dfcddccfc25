import { openDialog } from "./dialog.mjs";
import { h } from "./dom.mjs";
import { fill } from "./fields.mjs";
import { inputForm } from "./forms.mjs";
import { Refusal } from "./link.mjs";
import { t } from "./text.mjs";

/** @import {Seat} from "./seat.mjs" */
/** @import {Action} from "./types.mjs" */

/**
 * Let the GM change an action's result after the roll, with a form for each of its steps.
 * @param {Seat} seat
 * @param {string} action The `action` that its events share.
 */
export async function openCorrections(seat, action) {
  const reply = await seat.attempt(seat.request("GET", `/corrections/${encodeURIComponent(action)}`));
  if (!reply) return;
  /** @type {Action[]} */
  const steps = reply.actions;
  openDialog(t("corrections.title"), (close) =>
    h(
      "div",
      { class: "ep-stack" },
      h("p", { class: "ep-muted" }, steps.length ? t("corrections.help") : t("corrections.none")),
      steps.map((step) => stepForm(seat, step, close)),
    ),
  );
}

/**
 * @param {Seat} seat
 * @param {Action} step
 * @param {() => void} close
 */
function stepForm(seat, { label, command, inputs }, close) {
  const form = inputForm({
    inputs,
    view: seat.view,
    submit: t("corrections.apply"),
    onSubmit: async (values) => {
      if (Object.keys(values).every((name) => name === "reason")) throw new Refusal("unchanged", t("form.unchanged"));
      await seat.play(fill(command, values));
      close();
    },
  });
  return h("section", { class: "ep-box ep-stack", "aria-label": label }, h("b", {}, label), form);
}
