import { h } from "../../common-ui/dom.mjs";
import { gameOf } from "../../common-ui/game.mjs";
import { forgetEdits, part } from "../../common-ui/patch.mjs";
import { openGallery } from "../../common-ui/gallery.mjs";
import { t } from "../../common-ui/text.mjs";
import { characterOf, figuresOf } from "../actors/figures.mjs";
import { repaint, stockPicture } from "../actors/looks.mjs";
import { rename } from "../actors/mirror.mjs";
import { connection } from "../connection.mjs";

/** @import {Character} from "../../common-ui/types.mjs" */
/** @import {Figure} from "../actors/figures.mjs" */

/**
 * A sheet's picture and name.
 * @param {Actor.Implementation} actor
 * @param {Figure} [figure] Without one, neither can be changed.
 * @param {Character} [character]
 */
export function header(actor, figure, character) {
  const title = (figure?.isMasked && character?.name) || (figure ?? actor).name;
  const disabled = !figure || !actor.isOwner || figure.isMasked;
  // Its tokens come and go while the sheet is open.
  const current = () => {
    const view = connection.seat?.view;
    return view && figure && figuresOf(view).get(figure.key);
  };
  return part("head", [title, actor.img, disabled], () => {
    const name = h("input", {
      name: "title",
      value: title,
      maxLength: 80,
      disabled,
      ariaLabel: t("foundry.sheet.name"),
    });
    name.onchange = () => {
      forgetEdits(head);
      const now = current();
      if (now && name.value.trim()) rename(now, name.value.trim());
      else name.value = title;
    };
    const onclick = () => {
      const now = current();
      if (now) choosePicture(now);
    };
    const props = { type: "button", disabled, onclick, "aria-label": t("pictures.change") };
    const portrait = h("button", props, h("img", { src: actor.img, alt: "" }));
    const head = h("form", { class: "ep-head", onsubmit: () => false }, portrait, name);
    return head;
  });
}

/** @param {Figure} figure */
function choosePicture(figure) {
  const { key, actor, side, name } = figure;
  const { seat } = connection;
  const choose = async (/** @type {string} */ picture) => {
    const character = characterOf(seat?.view, key);
    const kept = character
      ? seat?.send({ type: "set_picture", target: key, picture })
      : actor.update({ system: { sheet: { picture } } });
    if ((await kept) !== null)
      await repaint(figure, stockPicture({ name, ...character, picture }, side, gameOf(seat?.view)));
  };
  const browse = (/** @type {() => void} */ close) => {
    const onclick = () => {
      close();
      const callback = (/** @type {string} */ path) => repaint(figure, path);
      new foundry.applications.apps.FilePicker.implementation({ type: "image", callback }).browse();
    };
    return game.user.can("FILES_BROWSE") && h("button", { type: "button", onclick }, t("pictures.own"));
  };
  openGallery(choose, browse);
}
