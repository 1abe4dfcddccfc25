import { openDialog } from "./dialog.mjs";
import { h } from "./dom.mjs";
import { Refusal } from "./link.mjs";
import { addressOf, fileOf, GALLERY } from "./portraits.mjs";
import { t } from "./text.mjs";

/** @import {Child} from "./dom.mjs" */
/** @import {Seat} from "./seat.mjs" */

const UPLOAD_PX = 192;

/**
 * @param {(picture: string) => unknown} choose Gets a name in the gallery, or "" for whichever suits.
 * @param {(close: () => void) => Child} own The host's way to take any other picture.
 */
export function openGallery(choose, own) {
  openDialog(t("pictures.title"), (close) => {
    /** @type {(picture: string, face: Child) => HTMLElement} */
    const button = (picture, face) => {
      const onclick = () => {
        close();
        choose(picture);
      };
      return h("button", { type: "button", onclick }, face);
    };
    const faces = [...GALLERY].map((picture) => {
      const name = picture.replaceAll("-", " ");
      return button(picture, h("img", { loading: "lazy", src: addressOf(fileOf(picture)), alt: name, title: name }));
    });
    const ways = h("div", { class: "ep-row" }, own(close), button("", t("pictures.automatic")));
    return h("div", { class: "ep-stack" }, ways, h("div", { class: "ep-gallery" }, faces));
  });
}

/**
 * The gallery, or any image file, which the table then keeps.
 * @param {Seat} seat
 * @param {string} target
 */
export function choosePicture(seat, target) {
  const upload = (/** @type {() => void} */ close) => {
    const file = h("input", { type: "file", accept: "image/*", hidden: true });
    const fault = h("p", { class: "ep-fault", role: "alert" });
    file.onchange = async () => {
      try {
        await seat.play({ type: "set_picture", target, image: await shrunk(/** @type {FileList} */ (file.files)[0]) });
        close();
      } catch (error) {
        fault.textContent = error instanceof Refusal ? error.message : t("pictures.unreadable");
      }
    };
    return [h("button", { type: "button", onclick: () => file.click() }, t("pictures.own")), file, fault];
  };
  openGallery((picture) => seat.send({ type: "set_picture", target, picture }), upload);
}

/**
 * @param {File} file
 * @returns {Promise<string>} Its middle square, as a small data URL.
 */
async function shrunk(file) {
  const image = h("img", { src: URL.createObjectURL(file) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const scale = UPLOAD_PX / Math.min(image.naturalWidth, image.naturalHeight);
  const [width, height] = [image.naturalWidth * scale, image.naturalHeight * scale];
  const canvas = h("canvas", { width: UPLOAD_PX, height: UPLOAD_PX });
  const brush = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  brush.fillStyle = "white";
  brush.fillRect(0, 0, UPLOAD_PX, UPLOAD_PX);
  brush.drawImage(image, (UPLOAD_PX - width) / 2, (UPLOAD_PX - height) / 2, width, height);
  return canvas.toDataURL("image/jpeg", 0.85);
}
