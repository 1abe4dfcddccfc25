// The module's entry: every hook of Foundry's that starts something is here.
import { useTexts } from "../common-ui/text.mjs";
import { registerModels } from "./actors/model.mjs";
import { registerStatuses } from "./actors/statuses.mjs";
import { api } from "./api.mjs";
import { showCard } from "./chat/chat-card.mjs";
import { watchDice } from "./chat/dice.mjs";
import { hearChat } from "./chat/phrases.mjs";
import { Scribe } from "./chat/scribe.mjs";
import { connection } from "./connection.mjs";
import { afterHooks } from "./hooks.mjs";
import { integrations } from "./integration.mjs";
import { registerKeys } from "./keys.mjs";
import { notify } from "./plain.mjs";
import { mountDock } from "./screens/dock.mjs";
import { showActions } from "./screens/token-hud.mjs";
import { showOrder } from "./screens/tracker.mjs";
import { addControls, open, WINDOWS } from "./screens/windows.mjs";
import { answerProbes } from "./self-test.mjs";
import { ID, registerSettings } from "./settings.mjs";

/** @import {Seat} from "../common-ui/seat.mjs" */

useTexts((key) => game.i18n.localize(key));

Hooks.once("init", () => {
  registerSettings(
    () => connection.reconnect(),
    () => connection.changed(),
  );
  game.settings.registerMenu(ID, "setup", {
    name: "EARPIECE.foundry.titles.setup",
    label: "EARPIECE.foundry.setup.open",
    hint: "EARPIECE.foundry.setup.hint",
    icon: "fa-solid fa-plug",
    type: WINDOWS.setup,
    restricted: true,
  });
  registerModels();
  registerKeys();
  watchDice();
  game.modules.get(ID).api = api;
});

Hooks.once("ready", () => {
  connection.start(sitDown, (seats, signal) => {
    new Scribe(seats, signal);
    for (const { leader } of integrations.values()) leader?.(seats, signal);
  });
  mountDock();
  answerProbes();
  if (!connection.seat) open("setup");
});

Hooks.on("renderChatMessageHTML", showCard);
Hooks.on("renderCombatTracker", showOrder);
Hooks.on("renderTokenHUD", showActions);
Hooks.on("getSceneControlButtons", addControls);
Hooks.on("chatMessage", hearChat);

/**
 * @param {Seat} seat
 * @param {AbortSignal} signal
 */
function sitDown(seat, signal) {
  const namePlayers = () => {
    seat.players = Object.fromEntries(game.users.filter((user) => !user.isGM).map((user) => [user.id, user.name]));
  };
  namePlayers();
  afterHooks(["createUser", "updateUser", "deleteUser"], namePlayers, signal);
  afterHooks(["canvasReady", "updateScene", "createToken", "deleteToken"], () => connection.changed(), signal);
  seat.on("view", registerStatuses, signal);
  seat.on("refusal", ({ message }) => notify("warn", message), signal);
  seat.on("entry", ({ entry }) => Hooks.callAll("earpiece.entry", entry), signal);
  seat.on("line", ({ line }) => Hooks.callAll("earpiece.line", line), signal);
  for (const integration of integrations.values()) integration.seat?.(seat, signal);
  askForLostTable(seat, signal);
}

/**
 * Ask once, and only when no other GM has the table either.
 * @param {Seat} seat
 * @param {AbortSignal} signal
 */
function askForLostTable(seat, signal) {
  const asked = new AbortController();
  const ask = () => {
    const { settled, leader } = connection.network?.rollCall ?? {};
    if (seat.down?.code !== "not_found" || !settled || leader) return;
    asked.abort();
    open("setup");
  };
  connection.addEventListener("change", ask, { signal: AbortSignal.any([signal, asked.signal]) });
}
