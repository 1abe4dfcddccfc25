// Dice So Nice, whose dice stay in the air until a test calls `land`: dice-so-nice module/{main,Dice3D}.js.
import { Hooks, strict } from "./basics.mjs";

/** The ids of the messages that are hidden until their dice land. */
export const rolling = new Set();

export function diceSoNice() {
  const waiting = [];
  const shown = new Map();
  const animating = new Set();
  const dice3d = strict("game.dice3d", {
    thrown: [],
    throwers: [],
    /** It waits only for dice that are in the air already. */
    waitFor3DAnimationByMessageID: async (id) => !animating.has(id) || new Promise((resolve) => waiting.push(resolve)),
    land() {
      rolling.clear();
      animating.clear();
      for (const hidden of document.querySelectorAll(".dsn-hide")) hidden.classList.remove("dsn-hide");
      for (const resolve of waiting.splice(0)) resolve(true);
    },
  });
  /** An update throws only the rolls that it adds. The dice have the colours of whoever `context.user` ends up as. */
  const roll = (message, isNew) => {
    const dice = message.rolls.slice(shown.get(message.id) ?? 0).flatMap((one) => one.dice);
    shown.set(message.id, message.rolls.length);
    if (!dice.length) return;
    animating.add(message.id);
    if (isNew) rolling.add(message.id);
    const context = { user: message.author };
    Hooks.callAll("diceSoNiceRollStart", message.id, context);
    dice3d.throwers.push(context.user.name);
    dice3d.thrown.push(...dice.map((die) => [die.faces, die.results[0].result]));
  };
  // Its hooks come after the module's, which is the harder order.
  Hooks.on("createChatMessage", (message) => roll(message, true));
  Hooks.on("updateChatMessage", (message) => roll(message, false));
  return dice3d;
}
