// The campaign as one HTML file that needs nothing else: no script, no link, and its pictures inside it.
import { h } from "../dom.mjs";
import { debriefBody } from "../missions/debrief.mjs";
import { saveFile } from "../missions/files.mjs";
import { addressOf, pictureOf, uploadOf } from "../portraits.mjs";
import { t } from "../text.mjs";
import { chapter, missionFold, spyFile, wantedFile } from "./dossier.mjs";

/** @import {GameUI, Side} from "../game.mjs" */
/** @import {Seat} from "../seat.mjs" */
/** @import {Json} from "../types.mjs" */
/** @import {Campaign, Likeness, Painter} from "./dossier.mjs" */

const STYLES = ["base", "campaign"];
const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";

/**
 * @param {Seat} seat
 * @param {GameUI} game
 */
export async function sharePage(seat, game) {
  /** @type {[Campaign, Json, string[]]} */
  const [campaign, { debriefs }, styles] = await Promise.all([
    seat.request("GET", "/campaign"),
    seat.request("GET", "/debriefs"),
    Promise.all(STYLES.map((name) => fileText(`common-ui/styles/${name}.css`))),
  ]);
  /** @type {Promise<unknown>[]} */
  const painting = [];
  /** @type {Painter} */
  const paint = (sitter, side) => {
    const image = page.createElement("img");
    image.alt = "";
    painting.push(pictureData(seat, sitter, side, game).then((data) => (image.src = data)));
    return image;
  };
  const page = document.implementation.createHTMLDocument(campaign.name);
  page.documentElement.lang = document.documentElement.lang || "en";
  page.head.prepend(
    h("meta", { httpEquiv: "content-type", content: "text/html; charset=utf-8" }),
    h("meta", { httpEquiv: "content-security-policy", content: POLICY }),
    h("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
  );
  page.body.className = "earpiece ep-shared";
  page.body.append(cover(campaign), contents(campaign, debriefs, paint));
  await Promise.all(painting);
  // As text: an element of style, even in a document that is not shown, answers to this page's own policy.
  // eslint-disable-next-line no-restricted-properties -- only read, and the browser escapes every text
  const html = page.documentElement.outerHTML.replace("</head>", () => `<style>${styles.join("")}</style></head>`);
  saveFile(campaign.name, "html", `<!doctype html>\n${html}\n`);
}

/** @param {Campaign} campaign */
function cover({ name, game, missions, spies }) {
  const counts = {
    accomplished: missions.filter(({ outcome }) => outcome === "success").length,
    failed: missions.filter(({ outcome }) => outcome === "failure").length,
    served: spies.length,
    lost: spies.filter(({ defeated }) => defeated).length,
  };
  return h(
    "header",
    {},
    h("p", {}, game),
    h("h1", {}, name),
    h("span", { class: "ep-stamp" }, t("campaign.page.stamp")),
    h(
      "ul",
      { class: "ep-figures" },
      Object.entries(counts).map(([name, count]) => h("li", {}, h("b", {}, count), " ", t(`campaign.page.${name}`))),
    ),
  );
}

/**
 * @param {Campaign} campaign
 * @param {Json[]} debriefs
 * @param {Painter} paint
 */
function contents({ missions, spies, at_large: loose }, debriefs, paint) {
  const folds = debriefs.map(({ number, sections }) => missionFold(missions[number - 1], debriefBody(sections, "h4")));
  for (const latest of folds.slice(-1)) latest.open = true;
  return h(
    "main",
    { class: "ep-paper ep-campaign" },
    h("h2", { class: "ep-unseen" }, t("campaign.title")),
    chapter(
      "spies",
      spies.map((spy) => spyFile(spy, missions, paint)),
    ),
    chapter("missions", folds, "ep-folds"),
    chapter(
      "atLarge",
      loose.map((enemy) => wantedFile(enemy, paint)),
    ),
  );
}

/**
 * @param {Seat} seat
 * @param {Likeness} sitter
 * @param {Side} side
 * @param {GameUI} game
 */
async function pictureData(seat, sitter, side, game) {
  const upload = await uploadOf(seat, sitter);
  return upload ?? `data:image/svg+xml,${encodeURIComponent(await fileText(pictureOf(sitter, side, game)))}`;
}

/** @param {string} file Within the module. */
async function fileText(file) {
  return (await fetch(addressOf(file))).text();
}
