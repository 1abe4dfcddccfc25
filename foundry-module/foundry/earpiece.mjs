// The module's core: the connection, the action bar and chat. All else is in integrations/, and may fail.
import { useTexts } from "../common-ui/text.mjs";
import { api } from "./api.mjs";
import { hearChat } from "./chat/commands.mjs";
import { ChatWriter } from "./chat/writer.mjs";
import { connection } from "./connection.mjs";
import { afterHooks } from "./hooks.mjs";
import { findMissing, guard, integrations } from "./integration.mjs";
import { notify } from "./plain.mjs";
import { mountDock } from "./screens/dock.mjs";
import { open } from "./screens/windows.mjs";
import { answerProbes } from "./self-test.mjs";
import { ID, registerSettings } from "./settings.mjs";

/** @import {Seat} from "../common-ui/seat.mjs" */

useTexts((key) => game.i18n.localize(key));

Hooks.once("init", () => {
  registerSettings(
    () => connection.reconnect(),
    () => connection.changed(),
  );
  game.modules.get(ID).api = api;
});

Hooks.once("ready", () => {
  connection.start(sitDown, (seats, signal) => {
    new ChatWriter(seats, signal);
    for (const { leader } of integrations.values()) leader?.(seats, signal);
  });
  guard("dock", mountDock)();
  answerProbes();
  findMissing();
  if (!connection.seat) open("setup");
});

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
