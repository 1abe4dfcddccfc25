import { integrate } from "../integration.mjs";
import { commandBox, focusDock } from "../screens/dock.mjs";
import { open } from "../screens/windows.mjs";
import { ID } from "../settings.mjs";

function registerKeys() {
  const { SHIFT } = foundry.helpers.interaction.KeyboardManager.MODIFIER_KEYS;
  // Push to talk starts unbound, since most tables already give a key to Discord.
  bind(
    "talk",
    [],
    () => commandBox()?.startTalking(),
    () => commandBox()?.stopTalking(),
  );
  bind("bar", [{ key: "KeyB", modifiers: [SHIFT] }], focusDock);
  bind("table", [], () => open("table"));
  bind("gm", [{ key: "KeyG", modifiers: [SHIFT] }], () => open("gm"));
}

/**
 * @param {string} action
 * @param {foundry.helpers.interaction.ClientKeybindings.KeybindingActionBinding[]} editable
 * @param {() => unknown} down
 * @param {() => unknown} [up]
 */
function bind(action, editable, down, up) {
  const consumed = (/** @type {() => unknown} */ handle) => () => {
    handle();
    return true;
  };
  game.keybindings.register(ID, action, {
    name: `EARPIECE.foundry.keys.${action}`,
    editable,
    restricted: action === "gm",
    onDown: consumed(down),
    ...(up && { onUp: consumed(up) }),
  });
}

integrate("keys", { hooks: { init: registerKeys } });
