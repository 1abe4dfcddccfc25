// Pairing and choosing a table, for the set-up window, `/ep` and the module's `api` alike.
import { BridgeLink, Refusal } from "../common-ui/link.mjs";
import { startMission } from "../common-ui/missions/mission-picker.mjs";
import { t } from "../common-ui/text.mjs";
import { setStage } from "./actors/stage.mjs";
import { connection } from "./connection.mjs";
import { explain } from "./net/diagnosis.mjs";
import { ID } from "./settings.mjs";

/** @import {Json} from "../common-ui/types.mjs" */

/** @typedef {{kind: "mission"|"game"|"saved", key: string, title: string} & Json} TableChoice */

/** @param {string} code The link that the bridge prints. */
export async function pair(code) {
  if (!game.user.isGM) throw new Refusal("not_yours", t("foundry.setup.gmOnly"));
  const pairing = BridgeLink.parse(code);
  if (!pairing) throw new Refusal("malformed", t("foundry.setup.notACode"));
  try {
    await new BridgeLink(pairing.url, pairing.token).request("POST", "/api/pair");
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new Refusal(error.code, (await explain(error, pairing.url)).message);
  }
  await game.settings.set(ID, "pairing", code.trim());
}

/** @returns {Promise<TableChoice[]>} The saved tables, the one played last first, then what a new one can start from. */
export async function tableChoices() {
  const [{ tables }, { missions }, { games }] = await Promise.all(
    ["tables", "missions", "games"].map((list) => paired().request("GET", `/api/${list}`)),
  );
  /** @type {(table: Json) => Json} */
  const saved = ({ id, name, game, played }) => ({
    kind: "saved",
    key: id,
    title: name,
    played,
    game: games[game].title,
  });
  return [
    ...tables.map(saved),
    ...missions.map((/** @type {Json} */ cover) => ({ ...cover, kind: "mission", key: cover.name })),
    ...Object.entries(games).map(([key, { title }]) => ({ kind: "game", key, title })),
  ];
}

/**
 * A mission opens on its first scene, with the stage set.
 * @param {string} name The key or the title of one of the choices.
 */
export async function chooseTable(name) {
  const choices = await tableChoices();
  const wanted = name.trim().toLowerCase();
  const choice =
    choices.find(({ key }) => key === wanted) ?? choices.find(({ title }) => title.toLowerCase() === wanted);
  if (!choice) throw new Refusal("not_found", t("foundry.setup.noSuchTable", { name }));
  if (choice.kind === "saved") return sitAt(choice.key);
  if (choice.kind === "mission") return sitAt(await startMission(paired(), choice, true), true);
  const { id } = await paired().request("POST", "/api/tables", {
    game: choice.key,
    name: game.world.title.slice(0, 80),
  });
  return sitAt(id);
}

/**
 * @param {string} table
 * @param {boolean} [staged] Set the stage, if its mission has reached a scene.
 */
export async function sitAt(table, staged = false) {
  await game.settings.set(ID, "table", table);
  if (staged && (await connection.seated()).mission?.scene) await setStage();
}

function paired() {
  const { bridge } = connection;
  if (!bridge) throw new Refusal("unpaired", t(game.user.isGM ? "foundry.check.unpaired" : "foundry.setup.gmOnly"));
  return bridge;
}
