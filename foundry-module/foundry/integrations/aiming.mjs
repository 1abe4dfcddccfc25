// The selected token acts, at the user's targets.
import { keyOfToken } from "../actors/figures.mjs";
import { connection } from "../connection.mjs";
import { integrate } from "../integration.mjs";

function select() {
  const token = canvas.tokens?.controlled.at(-1);
  connection.seat?.aim({ selected: token ? keyOfToken(token.document) : null });
}

function target() {
  connection.seat?.aim({ targets: Array.from(game.user.targets, (token) => keyOfToken(token.document)) });
}

integrate("aiming", {
  hooks: { controlToken: select, targetToken: (user) => void (user.isSelf && target()) },
  seat() {
    select();
    target();
  },
});
