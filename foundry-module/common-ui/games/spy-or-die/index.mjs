import { builder, rebuilder } from "./builder.mjs";
import { checkForm } from "./check-form.mjs";
import { drawsAnswer, openCheck } from "./open-check.mjs";
import { enemyDetails, headline, meters, spyDetails, status } from "./readouts.mjs";
import { record } from "./record.mjs";

/** @import {GameUI} from "../../game.mjs" */

/** @type {GameUI} */
export default {
  meters,
  record,
  conditions: {
    bleeding: "blood",
    wounded: "degen",
    stunned: "daze",
    knocked_down: "falling",
    disarmed: "downgrade",
    overwhelmed: "terror",
  },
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
  forms: { add_spy: builder },
  rebuild: rebuilder,
};
