// The mission at a glance: a card for each page, with the scenes in an order that can be changed.
import { backdropOf } from "../../backdrops.mjs";
import { h, newId } from "../../dom.mjs";
import { part, patch } from "../../patch.mjs";
import { addressOf } from "../../portraits.mjs";
import { t } from "../../text.mjs";
import { button, tool } from "../buttons.mjs";
import { dangerTag } from "../danger.mjs";

/** @import {Child} from "../../dom.mjs" */
/** @import {Json} from "../../types.mjs" */
/** @import {Desk, Page} from "./desk.mjs" */
/** @import {Lab} from "./lab.mjs" */

/**
 * @param {Desk} desk
 * @param {Lab} lab
 */
export function rail(desk, lab) {
  const root = h("nav", { class: "ep-rail", "aria-label": t("editor.pages") });
  /** @type {WeakMap<Json, string>} */
  const keys = new WeakMap();
  let dragged = -1;

  /** @type {(from: number, to: number) => void} */
  function move(from, to) {
    desk.scenes.splice(to, 0, ...desk.scenes.splice(from, 1));
    desk.changed();
    desk.show(desk.page);
  }

  /** @type {(page: Page, key: string, face: Child) => HTMLElement} */
  const opener = (page, key, face) =>
    button(face, () => desk.show(page), { "aria-current": page === desk.page ? "page" : null, "data-key": key });

  /** @type {(page: "story"|"spies", count?: number) => ReturnType<typeof part>} */
  const plainCard = (page, count) =>
    part(page, [page === desk.page, count], () =>
      h(
        "div",
        { class: "ep-page-card" },
        opener(page, page, [h("b", {}, t(`editor.${page}`)), h("small", {}, count || "")]),
      ),
    );

  /**
   * @param {Json} scene
   * @param {number} place
   */
  function sceneCard(scene, place) {
    if (!keys.has(scene)) keys.set(scene, newId());
    const [key, last] = [String(keys.get(scene)), place === desk.scenes.length - 1];
    const [name, { path }, danger] = [
      scene.title?.trim() || t("editor.untitled"),
      backdropOf(scene),
      lab.dangers.get(scene),
    ];
    const remove = () => {
      desk.remove(desk.scenes, place, name);
      desk.show(desk.page === scene ? (desk.scenes[place] ?? desk.scenes.at(-1) ?? "story") : desk.page);
    };
    const step = (/** @type {string} */ sign, /** @type {string} */ way, /** @type {number} */ by) => {
      const props = { disabled: by < 0 ? !place : last, "data-key": key + way };
      return tool(sign, t(`editor.${way}`, { name }), () => move(place, place + by), props);
    };
    const draw = () =>
      h(
        "div",
        {
          class: "ep-page-card ep-scene-card",
          draggable: true,
          ondragstart: () => (dragged = place),
          ondragend: () => (dragged = -1),
          ondragover: (/** @type {DragEvent} */ event) => dragged >= 0 && event.preventDefault(),
          ondrop(/** @type {DragEvent} */ event) {
            event.preventDefault();
            if (dragged >= 0) move(dragged, place);
            dragged = -1;
          },
        },
        opener(scene, key, [
          h("img", { src: addressOf(path), alt: "", draggable: false }),
          h("b", {}, `${place + 1}. ${name}`),
          h("small", {}, danger?.level && dangerTag(danger)),
        ]),
        h("div", {}, step("↑", "up", -1), step("↓", "down", 1), tool("✕", t("editor.remove", { name }), remove)),
      );
    return part(key, [name, path, place, last, danger?.level, scene === desk.page], draw);
  }

  function addScene() {
    desk.scenes.push({});
    desk.changed();
    desk.show(desk.scenes[desk.scenes.length - 1]);
  }

  function draw() {
    const { spies, scenes } = desk.game.schema.properties ?? {};
    patch(root, [
      plainCard("story"),
      spies && plainCard("spies", desk.mission.spies?.length),
      ...desk.scenes.map(sceneCard),
      !(desk.scenes.length >= scenes?.maxItems) &&
        part("add", null, () => button(`+ ${t("editor.addScene")}`, addScene, { class: "ep-add" })),
    ]);
  }

  for (const type of ["edit", "page", "danger"]) desk.on(type, draw);
  return root;
}
