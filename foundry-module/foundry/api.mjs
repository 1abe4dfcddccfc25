// For macros and other modules: `game.modules.get("earpiece").api`. docs/foundry.md has examples.
import { aimedValues, bestAim } from "../common-ui/aim.mjs";
import { fill } from "../common-ui/fields.mjs";
import { Refusal } from "../common-ui/link.mjs";
import { oddsOf } from "../common-ui/odds.mjs";
import { t } from "../common-ui/text.mjs";
import { keyOfActor, keyOfToken } from "./actors/figures.mjs";
import { setStage } from "./actors/stage.mjs";
import { connection } from "./connection.mjs";
import { failureReport } from "./integration.mjs";
import { commandBox } from "./screens/dock.mjs";
import { open } from "./screens/windows.mjs";
import { selfTest } from "./self-test.mjs";
import { chooseTable, pair, tableChoices } from "./setting-up.mjs";

/** @import {Command, Json} from "../common-ui/types.mjs" */

export const api = {
  /** The table as this user sees it, or null before it has come. */
  get view() {
    return structuredClone(connection.seat?.view ?? null);
  },

  /**
   * The id at the table of a token, its document or an actor.
   * @param {foundry.canvas.placeables.Token.Implementation|TokenDocument.Implementation|Actor.Implementation} who
   */
  idOf(who) {
    const document = "document" in who ? who.document : who;
    return document.documentName === "Actor" ? keyOfActor(document) : keyOfToken(document);
  },

  /**
   * Do what a click on an offered action does, for the selected token and at the user's targets.
   * @param {string} name The action's label or its command's type.
   * @param {Json} [values] For its inputs.
   */
  async act(name, values = {}) {
    const seat = seated();
    const { selected, targets } = bestAim(seat);
    const named = seat.view?.actions.filter(({ label, command }) => name === label || name === command.type) ?? [];
    const actor = seat.selected ?? selected;
    const action = named.find((one) => one.group !== "turn" || one.actor === actor);
    if (!action) throw new Refusal("not_offered", t("foundry.api.notOffered", { name }));
    return seat.play(fill(action.command, { ...aimedValues(action, targets), ...values }));
  },

  /** @param {Command} command */
  async play(command) {
    return seated().play(command);
  },

  /** @param {Command} command */
  async odds(command) {
    return oddsOf(seated(), command);
  },

  /** @param {string} phrase */
  async say(phrase) {
    seated();
    return commandBox()?.say(phrase);
  },

  open,
  pair,
  tableChoices,
  chooseTable,
  setStage,
  selfTest,
  failureReport,
};

function seated() {
  const { seat } = connection;
  if (!seat?.view) throw new Refusal("unreachable", seat?.down?.message ?? t("foundry.down.table"));
  return seat;
}
