import { openDialog } from "../dialog.mjs";
import { h } from "../dom.mjs";
import { inputForm } from "../forms.mjs";
import { t } from "../text.mjs";
import { button, Note } from "./buttons.mjs";

/** @import {Input, Json} from "../types.mjs" */
/** @import {Forms} from "./editor/desk.mjs" */
/** @import {Host} from "./shelf.mjs" */

/** @typedef {(body: Json, options: {repairs?: string[], unseen?: boolean}) => Promise<unknown>} Shelve */

/**
 * A blank page, or the model's draft.
 * @param {Host} host
 * @param {Shelve} shelve
 */
export async function newMission({ link, game: only }, shelve) {
  /** @type {Forms} */
  const { games, model } = await link.request("GET", "/api/mission-forms");
  const [options, labels] = [Object.keys(games), Object.values(games).map(({ title }) => title)];
  /** @type {(Input|false)[]} */
  const inputs = [
    { name: "title", kind: "text", label: t("shelf.called"), max: 80 },
    !only && { name: "game", kind: "choice", label: t("shelf.game"), required: true, options, labels },
    model && { name: "idea", kind: "text", label: t("shelf.idea"), max: 1000 },
  ];
  const status = h("p", { class: "ep-muted", role: "status" });
  const dialog = openDialog(t("shelf.new"), (close) => [
    inputForm({
      inputs: inputs.filter((input) => input !== false),
      submit: t("shelf.start"),
      onSubmit: async ({ title, game = only, idea }) => {
        status.textContent = idea ? t("shelf.drafting") : "";
        const drafting = idea && link.request("POST", "/api/mission-drafts", { game, idea });
        const { mission, repairs } = drafting ? await drafting.finally(() => status.replaceChildren()) : blank(game);
        // A draft that arrives once this is shut must not spring its secrets on a shared screen.
        await shelve({ mission: { ...mission, ...(title && { title }) } }, { repairs, unseen: !dialog.open });
        close();
      },
    }),
    status,
  ]);
}

/** @param {string} game */
function blank(game) {
  return { mission: { game, scenes: [{}] }, repairs: [] };
}

/**
 * A whole mission from the game's own tables.
 * @param {Host} host
 * @param {Shelve} shelve
 */
export async function surprise({ link, game: only }, shelve) {
  const roll = async (/** @type {string} */ game) =>
    shelve({ mission: (await link.request("POST", "/api/missions/surprise", { game })).mission }, {});
  if (only) return roll(only);
  const { games } = await link.request("GET", "/api/games");
  const dialog = openDialog(t("shelf.surprise"), (close) => {
    const choices = Object.keys(games).map((game) => button(games[game].title, () => roll(game).then(close)));
    return h("div", { class: "ep-stack" }, h("p", {}, t("shelf.surpriseHint")), choices);
  });
  dialog.append(new Note(dialog).element);
}
