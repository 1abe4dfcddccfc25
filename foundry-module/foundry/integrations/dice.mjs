// Dice So Nice: results wait for the dice, and a spy's dice have their player's colours.
import { cardOf } from "../chat/cards.mjs";
import { watch } from "../chat/dice.mjs";
import { guard, integrate } from "../integration.mjs";

const watched = guard("dice", watch);

/**
 * The GM writes every card, since a message's author can rewrite it.
 * @param {string} messageId
 * @param {{user: User.Implementation}} context
 */
function lendColours(messageId, context) {
  context.user = game.users.get(cardOf(game.messages.get(messageId))?.player ?? "") ?? context.user;
}

integrate("dice", {
  hooks: {
    createChatMessage: (message) => void watched(message, message.isRoll),
    updateChatMessage: (message, changes) => void watched(message, "rolls" in changes),
    diceSoNiceRollStart: lendColours,
  },
});
