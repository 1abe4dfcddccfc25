// The bridge's dice as Foundry's Rolls, and the moment when Dice So Nice has landed them.
import { failures } from "../integration.mjs";
import { cardOf } from "./cards.mjs";

/** @import {Die, GameEvent} from "../../common-ui/types.mjs" */

const LONGEST_ROLL_MS = 6000;
const KEPT_MS = 60_000;

/** @type {Map<string, PromiseWithResolvers<void>>} */
const landings = new Map();

/**
 * One Roll for each side of each event. They are already evaluated: Foundry rolls nothing.
 * @param {GameEvent[]} events
 */
export function rollsOf(events) {
  return events.flatMap(({ rolls = [] }) => [...Map.groupBy(rolls, (die) => die.side).values()].map(rollOf));
}

/**
 * Settles when this entry's dice have landed on this screen, or have had time to.
 * @param {{seq: number, events: GameEvent[]}} entry
 */
export function landed({ seq, events }) {
  const rolled = events.filter((event) => event.rolls?.length && !event.secret && !failures.has("dice"));
  return Promise.all(rolled.map((event) => landing(seq, event.action).promise));
}

/**
 * @param {ChatMessage.Implementation} message
 * @param {boolean} rolling
 */
export async function watch(message, rolling) {
  const card = cardOf(message);
  const newest = card?.parts.at(-1);
  if (!game.dice3d || !message.id || !card || !newest || newest.line) return;
  try {
    await Promise.resolve(); // Dice So Nice waits only once its own hook has run, and that may follow ours
    if (rolling) await game.dice3d.waitFor3DAnimationByMessageID(message.id);
  } finally {
    landing(newest.seq, card.action).resolve();
  }
}

/**
 * The entry and its card come by different roads, in either order.
 * @param {number} seq
 * @param {string} action
 */
function landing(seq, action) {
  const key = `${seq} ${action}`;
  const known = landings.get(key);
  if (known) return known;
  /** @type {PromiseWithResolvers<void>} */
  const fresh = Promise.withResolvers();
  landings.set(key, fresh);
  setTimeout(fresh.resolve, LONGEST_ROLL_MS);
  setTimeout(() => landings.delete(key), KEPT_MS);
  return fresh;
}

/** @param {Die[]} dice */
function rollOf(dice) {
  const done = { options: {}, evaluated: true };
  const terms = dice.flatMap(({ sides, face, dropped, exploded }) => {
    const result = { result: face, active: !dropped, discarded: Boolean(dropped), exploded: Boolean(exploded) };
    return [
      { ...done, class: "OperatorTerm", operator: "+" },
      { ...done, class: "Die", number: 1, faces: sides, modifiers: [], results: [result] },
    ];
  });
  const data = {
    ...done,
    class: "Roll",
    dice: [],
    formula: dice.map((die) => `1d${die.sides}`).join(" + "),
    terms: terms.slice(1),
    total: dice.reduce((sum, die) => sum + (die.dropped ? 0 : die.face), 0),
  };
  // The types reject correct literals here.
  return foundry.dice.Roll.fromData(/** @type {never} */ (data));
}
