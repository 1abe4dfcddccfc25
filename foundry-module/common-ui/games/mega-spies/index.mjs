import { h } from "../../dom.mjs";
import { nameOf } from "../../fields.mjs";
import { fact, hpMeter, tag } from "../../pieces.mjs";
import { t } from "../../text.mjs";

/** @import {GameUI, Meter} from "../../game.mjs" */
/** @import {View} from "../../types.mjs" */

const KINDS = ["number", "face", "ace", "joker"];

/** @type {GameUI} */
export default {
  meters(character, side) {
    /** @type {Meter} */
    const gfy = { field: "gfy", label: t("megaSpies.gfy"), value: character.gfy, max: character.level, shape: "bolt" };
    return side === "spies" ? [hpMeter(character), gfy] : [hpMeter(character)];
  },

  spiesAreCreatures: true,

  record({ level, weapon, good_at: goodAt = [], appearance }) {
    const facts = { level: level && String(level), weapon, goodAt: goodAt.join(", "), appearance };
    const rows = Object.entries(facts).map(([name, text]) => ({ label: t(`record.${name}`), text }));
    return [{ title: t("record.dossier"), rows: rows.filter(({ text }) => text) }];
  },

  spy: (spy) => [
    tag(t("megaSpies.level", spy)),
    h("p", { class: "ep-blurb" }, [spy.weapon, ...spy.good_at].filter(Boolean).join(" · ")),
  ],

  enemy: ({ gfy_cost: cost }) => tag(cost === null ? t("megaSpies.immune") : t("megaSpies.cost", { cost })),

  spent: (character) => character.acted,

  headline: ({ phase }) => ({ side: phase, text: t(`megaSpies.phase.${phase ?? "none"}`) }),

  status: (view) => [
    view.phase && fact(t("megaSpies.round"), view.round),
    view.decks.table && fact(t("megaSpies.deck"), view.decks.table.left),
    view.simon_theme && fact(t("megaSpies.theme"), view.simon_theme),
  ],

  question: ({ view }) => view?.pending?.kind === "dodge" && simons(view),

  panel: (view) => [decks(view), simons(view)],
};

/** @param {View} view */
function simons({ simons: used, simon_theme: theme }) {
  return h(
    "p",
    { class: "ep-row ep-muted" },
    theme && h("span", {}, t("megaSpies.simonIs", { theme })),
    h("span", {}, used.length ? t("megaSpies.used") : t("megaSpies.noneUsed")),
    used.map((/** @type {{name: string}} */ simon) => tag(simon.name)),
  );
}

/** @param {View} view */
function decks(view) {
  const columns = ["left", ...KINDS];
  const heads = ["deck", ...columns].map((column) => h("th", { scope: "col" }, t(`megaSpies.decks.${column}`)));
  const rows = Object.entries(view.decks).map(([owner, counts]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, owner === "table" ? t("megaSpies.decks.shared") : nameOf(view, owner)),
      columns.map((column) => h("td", {}, counts[column])),
    ),
  );
  return h("table", { class: "ep-grid" }, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, rows));
}
