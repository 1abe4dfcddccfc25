import { builder, rebuilder } from "./builder.mjs";
import { checkForm } from "./check-form.mjs";
import { drawsAnswer, openCheck } from "./open-check.mjs";
import { enemyDetails, headline, meters, spyDetails, status } from "./readouts.mjs";
import { realDice } from "./real-dice.mjs";

/** @import {GameUI} from "../../game.mjs" */

/** @type {GameUI} */
export default {
  meters,
  spy: spyDetails,
  enemy: enemyDetails,
  due: (character) => Boolean(character.call),
  endsGo: ({ kind, check }) => (kind === "outcome" ? check !== "defend" : undefined),
  facing: (spy) => spy.engaged,
  headline,
  status,
  turn: checkForm,
  question: openCheck,
  drawsAnswer,
  realDice,
  forms: { add_spy: builder },
  rebuild: rebuilder,
};
