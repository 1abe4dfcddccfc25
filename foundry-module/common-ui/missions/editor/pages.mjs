import { h } from "../../dom.mjs";
import { t } from "../../text.mjs";
import { bench } from "./bench.mjs";
import { form } from "./form.mjs";
import { Lab } from "./lab.mjs";
import { rail } from "./rail.mjs";

/** @import {Child} from "../../dom.mjs" */
/** @import {Desk} from "./desk.mjs" */

const ELSEWHERE = ["game", "spies", "scenes"];

/**
 * The forms: cards down the side, and the open one's page.
 * @param {Desk} desk
 * @param {{id: string, name: string}[]} tables Of this game.
 * @param {Child} underSpies
 */
export function pages(desk, tables, underSpies) {
  const lab = new Lab(desk);
  const sheet = h("div", { class: "ep-form-page" });
  /** @type {Desk["page"]|undefined} */
  let drawn;

  /** @returns {Child[]} */
  function content() {
    const { scene, mission, game } = desk;
    if (scene)
      return [
        heading(t("editor.scene", { number: desk.scenes.indexOf(scene) + 1 })),
        ...form({ desk }, desk.sceneSchema, scene),
      ];
    if (desk.page === "spies") return [...form({ desk }, game.schema, mission, ["spies"]), underSpies];
    const names = Object.keys(game.schema.properties ?? {}).filter((name) => !ELSEWHERE.includes(name));
    return [heading(game.title), ...form({ desk }, game.schema, mission, names)];
  }

  desk.on("page", () => {
    const { scrollTop } = sheet;
    sheet.replaceChildren(h("div", { class: "ep-stack" }, ...content()));
    sheet.scrollTop = drawn === desk.page ? scrollTop : 0;
    const first = sheet.querySelector("input");
    if (drawn !== desk.page && first?.required && !first.value) queueMicrotask(() => first.focus());
    drawn = desk.page;
  });
  return h("div", { class: "ep-desk" }, rail(desk, lab), sheet, bench(desk, lab, tables));
}

/** @param {string} text */
function heading(text) {
  return h("h3", { class: "ep-label" }, text);
}
