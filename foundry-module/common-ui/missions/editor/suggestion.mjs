import { openDialog } from "../../dialog.mjs";
import { h } from "../../dom.mjs";
import { inputForm } from "../../forms.mjs";
import { t } from "../../text.mjs";
import { button } from "../buttons.mjs";
import { pruned } from "../manuscript.mjs";
import { spoken, tick } from "./controls.mjs";

/** @import {Json} from "../../types.mjs" */
/** @import {Desk} from "./desk.mjs" */

/**
 * The model's draft of the open scene, or of one of its people. The GM takes only the fields that they like.
 * @param {Desk} desk
 * @param {Json} schema
 * @param {Json} part
 * @param {number} [person] From 1.
 */
export function suggestButton(desk, schema, part, person) {
  const open = () => {
    const scene = desk.scenes.indexOf(desk.scene ?? {}) + 1;
    const shown = h("div", { class: "ep-stack", "aria-live": "polite" });
    const blank = !Object.keys(pruned(part)).length;
    const title = t(`editor.suggest.${person ? "person" : "scene"}.${blank ? "draft" : "rewrite"}`);
    openDialog(title, (close) => {
      const form = inputForm({
        inputs: [{ name: "wish", kind: "text", label: t("editor.suggest.wish"), max: 1000 }],
        submit: t("editor.suggest.ask"),
        inline: true,
        onSubmit: async ({ wish }) => {
          shown.replaceChildren(h("p", { class: "ep-muted" }, t("editor.suggest.writing")));
          const body = { mission: desk.mission, scene, person, wish };
          const asked = desk.link.request("POST", "/api/mission-suggestions", body);
          const { suggestion } = await asked.finally(() => shown.replaceChildren());
          shown.append(...offered(schema, suggestion, (fields) => (close(), desk.apply(part, fields))));
        },
      });
      return h("div", { class: "ep-stack" }, form, shown);
    }).classList.add("ep-suggestion");
  };
  return desk.forms.model && button(t("editor.suggest.open"), open, { class: person ? "ep-quiet" : null });
}

/**
 * @param {Json} schema
 * @param {Json} suggestion
 * @param {(fields: Json) => void} take
 */
function offered(schema, suggestion, take) {
  const fields = Object.entries(pruned(suggestion));
  const left = new Set();
  const rows = fields.map(([name, value]) => {
    const { title = spoken(name), "x-seen": seen } = schema.properties[name];
    const choice = tick(title, true, undefined, (ticked) => (ticked ? left.delete(name) : left.add(name)));
    const lines = [value].flat().map((item) => h("p", {}, inWords(item)));
    return h("div", { class: "ep-seen", "data-seen": seen }, choice, lines);
  });
  const use = () => take(Object.fromEntries(fields.filter(([name]) => !left.has(name))));
  return [...rows, h("div", {}, button(t("editor.suggest.use"), use, { class: "ep-primary" }))];
}

/** @param {any} item */
function inWords(item) {
  if (typeof item !== "object" || !item) return String(item);
  const parts = Object.entries(item).map(([name, value]) =>
    typeof value === "string" ? value : `${spoken(name)} ${value}`,
  );
  return parts.join(" · ");
}
