import { h } from "../foundry-module/common-ui/dom.mjs";
import { die, playingCard } from "../foundry-module/common-ui/pieces.mjs";
import { portrait } from "../foundry-module/common-ui/portraits.mjs";
import { t } from "../foundry-module/common-ui/text.mjs";

export function logo() {
  return h("img", { src: "/browser-table/logo.svg", alt: "", width: 32, height: 32 });
}

export function masthead() {
  return h(
    "header",
    { class: "ep-masthead" },
    logo(),
    h("div", {}, h("h1", {}, "Earpiece"), h("p", {}, t("lobby.tagline"))),
  );
}

/** What lies about on the desk. */
export function stillLife() {
  const faces = ["raccoon", "warden", "infiltrator", "axolotl"].map((picture) =>
    portrait({ name: "", picture }, "spies", {}),
  );
  const dice = [
    die({ sides: 6, face: 5 }),
    die({ sides: 20, face: 20, exploded: true }),
    die({ sides: 4, face: 1, side: "director" }),
  ];
  return h("aside", { class: "ep-still-life", "aria-hidden": true }, faces, ["AS", "joker"].map(playingCard), dice);
}

/**
 * A page that is one sheet of paper.
 * @param {string} key Of its `stamp` and `title`.
 * @param {...import("../foundry-module/common-ui/dom.mjs").Child} content
 */
export function memo(key, ...content) {
  const head = [h("span", { class: "ep-stamp" }, t(`${key}.stamp`)), h("h2", {}, t(`${key}.title`))];
  const sheet = h("section", { class: "ep-paper ep-stack ep-trouble" }, head, ...content);
  return h("div", { class: "ep-page" }, masthead(), sheet);
}
