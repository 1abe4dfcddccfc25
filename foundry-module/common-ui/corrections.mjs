import { openDialog } from "./dialog.mjs";
import { h } from "./dom.mjs";
import { fill, readFields } from "./fields.mjs";
import { inputForm } from "./forms.mjs";
import { Refusal } from "./link.mjs";
import { t } from "./text.mjs";

/** @import {Child} from "./dom.mjs" */
/** @import {Seat} from "./seat.mjs" */
/** @import {Action, Input, Json} from "./types.mjs" */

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
      { class: "ep-stack ep-corrections" },
      h("p", { class: "ep-muted" }, steps.length ? t("corrections.help") : t("corrections.none")),
      steps.map((step, place) =>
        h(
          "details",
          { class: "ep-box", name: "step", open: !place },
          h("summary", {}, step.label),
          stepForm(seat, step, close),
        ),
      ),
    ),
  );
}

/**
 * Apply is offered only once what it would do is in sight.
 * @param {Seat} seat
 * @param {Action} step
 * @param {() => void} close
 */
function stepForm(seat, step, close) {
  /** @type {Input[]} */
  const inputs = step.inputs.toSpliced(-1, 0, { name: "drop", kind: "flag", label: t("corrections.drop") });
  const shown = h("div", { class: "ep-preview", role: "status" });
  let [seen, asked] = [0, 0];
  const wanted = () =>
    fill(step.command, { ...readFields(form, inputs), unpaid: new FormData(form).get("unpaid") ?? undefined });
  /** @type {HTMLFormElement} */
  const form = inputForm({
    inputs,
    view: seat.view,
    submit: t("corrections.apply"),
    onSubmit: async () => {
      await seat.play({ ...wanted(), seen }).catch((error) => {
        refresh();
        throw error;
      });
      close();
    },
  });
  const apply = /** @type {HTMLButtonElement} */ (form.querySelector(".ep-primary"));
  apply.parentElement?.before(shown);
  apply.disabled = true;

  async function refresh() {
    const mine = ++asked;
    /** @type {Json} */
    const fields = { ...wanted(), type: undefined };
    apply.disabled = true;
    try {
      const preview = await seat.request("POST", "/preview", fields);
      if (mine !== asked) return;
      shown.replaceChildren(...previewOf(preview, fields.unpaid));
      seen = preview.seen;
      apply.disabled = preview.unpaid.length > 0 && !fields.unpaid;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (mine === asked) shown.replaceChildren(h("p", { class: "ep-muted" }, error.message));
    }
  }
  form.addEventListener(
    "input",
    (event) => /** @type {HTMLInputElement} */ (event.target).name !== "reason" && refresh(),
  );
  return form;
}

/**
 * @param {Json} preview
 * @param {string} [choice] What becomes of payments that can no longer be met.
 */
function previewOf({ results, values, dropped, unpaid, questions, cautions }, choice) {
  /** @type {(name: string, items: Child[], ...more: Child[]) => HTMLElement[]} */
  const list = (name, items, ...more) =>
    items.length
      ? [
          h(
            "section",
            { "data-part": name },
            h("h3", {}, t(`corrections.${name}`)),
            h(
              "ul",
              {},
              items.map((item) => h("li", {}, item)),
            ),
            ...more,
          ),
        ]
      : [];
  const change = (/** @type {Json} */ { label, before, after }) => [
    label && `${label} `,
    h("s", {}, before),
    " → ",
    h("b", {}, after),
  ];
  const question = (/** @type {Json} */ { prompt, supposed }) => [
    prompt,
    supposed && h("small", {}, t("corrections.supposed", { supposed })),
  ];
  const option = (/** @type {string} */ value) =>
    h(
      "label",
      { class: "ep-tick" },
      h("input", { type: "radio", name: "unpaid", value, checked: value === choice }),
      t(`corrections.${value}It`),
    );
  return [
    ...list("unpaid", unpaid, option("stand"), option("drop")),
    ...list("cautions", cautions),
    ...list("values", values.map(change)),
    ...list("dropped", dropped),
    ...list("questions", questions.map(question)),
    ...list("results", results.map(change)),
  ];
}
