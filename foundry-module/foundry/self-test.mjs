// Tries each part of Foundry's API that the module relies on, with documents of its own that it then deletes.
import { backdropOf } from "../common-ui/backdrops.mjs";
import { t } from "../common-ui/text.mjs";
import { actorTypes, statsOf } from "./actors/kinds.mjs";
import { served } from "./actors/looks.mjs";
import { defeatedStatus, registerCondition } from "./actors/statuses.mjs";
import { rollsOf } from "./chat/dice.mjs";
import { connection } from "./connection.mjs";
import { failures } from "./integration.mjs";
import { plain } from "./plain.mjs";
import { ID } from "./settings.mjs";
import { inPublic, onFloorOf, withBackground } from "./versions.mjs";

/** @import {Check} from "./net/diagnosis.mjs" */

/** @typedef {{actor?: Actor.Implementation, token?: TokenDocument.Implementation, litter: {delete(): Promise<unknown>}[]}} Props */

const PATIENCE_MS = 8000;
const ECHO_MS = 1500;
const NAME = "Earpiece self-test";
const MARKUP = "<b>bold</b> [[1d6]] @UUID[Actor.none]";

/** @type {Record<string, (props: Props) => Promise<string|void>>} In order: later ones use what earlier ones made. */
const TRIALS = {
  async version() {
    need([13, 14].includes(game.release.generation), "game.release.generation");
    return `${game.version}, ${game.system.id}`;
  },

  async parts() {
    const broken = Array.from(failures.keys()).join(", ");
    if (broken) throw new Error(t("foundry.test.failed", { what: broken }));
  },

  async settings() {
    need(game.settings.settings.get(`${ID}.pairing`)?.scope === "client", "settings scope");
    need(game.i18n.has(`TYPES.Actor.${actorTypes()[0]}`), "TYPES.Actor");
    need(game.keybindings.actions.has(`${ID}.talk`), "keybindings");
  },

  async actor(props) {
    const [id, type] = [foundry.utils.randomID(), /** @type {Actor.SubType} */ (spareType())];
    const actor = await foundry.documents.Actor.implementation.create({ _id: id, name: NAME, type }, { keepId: true });
    props.litter.push(need(actor, "Actor.create"));
    props.actor = actor;
    need(actor?.id === id, "keepId");
    need(actor?.prototypeToken.bar1.attribute === "hp", "preCreateActor");
    need(actor && statsOf(actor).hp.max === 1, "CONFIG.Actor.dataModels");
  },

  async sheet({ actor }) {
    const sheet = need(actor?.sheet instanceof foundry.applications.api.ApplicationV2 && actor.sheet, "Actor#sheet");
    await sheet.render({ force: true });
    const mounted = sheet.element.querySelector(".ep-sheet");
    await sheet.close();
    need(mounted, "_replaceHTML");
  },

  async token(props) {
    const scene = need(canvas.scene, t("foundry.test.needsScene"));
    const spot = { x: scene.dimensions.sceneX, y: scene.dimensions.sceneY, ...onFloorOf(scene) };
    const data = (await need(props.actor, "Actor").getTokenDocument(spot, { parent: scene })).toObject();
    const [token] = await scene.createEmbeddedDocuments("Token", [data]);
    props.litter.push(token);
    props.token = token;
    const actor = need(token.actor?.isToken && token.baseActor === props.actor && token.actor, "TokenDocument#actor");
    /** @type {object} */
    const marked = { earpieceTrial: true };
    let told = false;
    const hook = Hooks.on("preUpdateActor", (_, __, options) => void (told ||= "earpieceTrial" in options));
    await actor
      .update({ system: { hp: { value: 2, max: 3 } } }, marked)
      .finally(() => Hooks.off("preUpdateActor", hook));
    need(told, "preUpdateActor");
    need(statsOf(need(props.actor, "Actor")).hp.value === 1, "ActorDelta");
    const bar = token.getBarAttribute("bar1");
    need(bar?.type === "bar" && bar.editable && bar.value === 2 && bar.max === 3, "token bars");
  },

  async scene({ litter }) {
    need(game.scenes.active, t("foundry.test.needsScene")); // or else Foundry would show the trial's to everyone
    const picture = served(backdropOf().path);
    const data = { name: NAME, navigation: false, ...withBackground(NAME, picture) };
    const scene = need(await foundry.documents.Scene.implementation.create(data), "Scene.create");
    litter.push(scene);
    need(JSON.stringify(scene.toObject()).includes(picture), "the scene's picture");
  },

  async statuses({ token }) {
    const actor = need(token?.actor, "TokenDocument#actor");
    const statuses = [defeatedStatus(), registerCondition("stunned", "daze")];
    for (const status of statuses) await actor.toggleStatusEffect(status, { active: true });
    need(
      statuses.every((status) => actor.statuses.has(status)),
      "toggleStatusEffect",
    );
  },

  async canvas({ token: document }) {
    const token = need(
      canvas.tokens?.placeables.find((one) => one.document === document),
      "canvas.tokens",
    );
    need(token.control({ releaseOthers: true }) && canvas.tokens?.controlled.includes(token), "Token#control");
    token.setTarget(true, { releaseOthers: false });
    need(game.user.targets.has(token), "Token#setTarget");
    token.setTarget(false, { releaseOthers: false });
    need(canvas.controls, "canvas.controls").drawPing(token.center, { user: game.user });
    const bubble = await canvas.hud?.bubbles.say(token, plain(MARKUP), { pan: false });
    need(isPlain(bubble), "ChatBubbles#say");
  },

  async hud({ token }) {
    const hud = need(canvas.hud?.token, "canvas.hud.token");
    await hud.bind(need(token?.object, "TokenDocument#object"));
    const mounted = hud.element.querySelector(".ep-hud");
    await hud.close();
    need(mounted, "renderTokenHUD");
  },

  async chat({ litter }) {
    const dice = [{ name: "trial", sides: 6, face: 4 }];
    const rolls = rollsOf([{ id: "", kind: "trial", text: "", action: "", rolls: dice }]);
    const data = { content: `<p>${plain(MARKUP)}</p>`, rolls };
    const message = need(
      await foundry.documents.ChatMessage.implementation.create(data, inPublic()),
      "ChatMessage.create",
    );
    litter.push(message);
    need(message.rolls[0].total === 4 && message.rolls[0].dice[0].faces === 6, "Roll.fromData");
    need(!message.whisper.length, "public message");
    need(isPlain((await message.renderHTML()).querySelector(".message-content")), ".message-content");
    await game.dice3d?.waitFor3DAnimationByMessageID(message.id);
    await message.update({ rolls: [...message.rolls, ...rolls] });
    need(message.rolls.length === 2, "ChatMessage#update");
    return game.dice3d ? t("foundry.test.dice3d") : t("foundry.test.noDice3d");
  },

  async journal({ litter }) {
    const folder = await foundry.documents.Folder.implementation.create({ name: NAME, type: "Actor" });
    litter.push(need(folder, "Folder.create"));
    const pages = [{ name: NAME, type: /** @type {const} */ ("text"), text: { content: "<p>Text</p>" } }];
    const entry = need(
      await foundry.documents.JournalEntry.implementation.create({ name: NAME, pages }),
      "JournalEntry.create",
    );
    litter.push(entry);
    need(entry.pages.contents[0].text.content === "<p>Text</p>", "JournalEntryPage#text");
  },

  async places() {
    need(document.querySelector("#ui-bottom > .ep-dock"), "#ui-bottom");
    await ui.combat.render({ force: true });
    need(ui.combat.element.querySelector(".ep-tracker"), "renderCombatTracker");
    need(ui.controls.controls.tokens.tools?.[`${ID}-table`], "getSceneControlButtons");
  },

  async socket() {
    const { channel } = need(connection.network, "game.socket");
    const others = game.users.filter((user) => user.active && !user.isSelf).map((user) => user.id);
    need(others.length, t("foundry.test.needsPlayer"));
    /** @type {Set<string>} */
    const echoes = new Set();
    channel.on("echo", ({ meant }, { user }) => echoes.add(user.isSelf ? "" : meant ? user.id : "overheard"));
    channel.send("probe", { meant: true, ballast: "x".repeat(900_000) }, others);
    channel.send("probe", { meant: false }, others, undefined, [game.user.id]);
    const heard = () => others.every((id) => echoes.has(id));
    for (let waited = 0; waited < ECHO_MS || (!heard() && waited < PATIENCE_MS - ECHO_MS); waited += 100)
      await pause(100);
    need(heard(), "game.socket");
    need(!echoes.has("overheard"), "recipients");
  },
};

/**
 * @param {string[]} [only] The trials to run.
 * @returns {Promise<Check[]>} Also printed to the console, for a bug report.
 */
export async function selfTest(only = Object.keys(TRIALS)) {
  /** @type {Props} */
  const props = { litter: [] };
  const checks = [];
  for (const [key, trial] of Object.entries(TRIALS).filter(([key]) => only.includes(key))) {
    const name = t(`foundry.test.names.${key}`);
    const late = pause(PATIENCE_MS).then(() => Promise.reject(new Error(t("foundry.test.late"))));
    const outcome = await Promise.race([trial(props), late]).then(
      (message) => ({ ok: true, message: message ?? "" }),
      (error) => ({ ok: false, message: String(error.message) }),
    );
    checks.push({ name, ...outcome });
  }
  for (const document of props.litter.toReversed()) await document.delete().catch(reportError);
  console.info(checks.map(({ name, ok, message }) => `${ok ? "ok  " : "FAIL"} ${name} ${message}`).join("\n"));
  return checks;
}

/** Every tab does its part of a GM's socket test. */
export function answerProbes() {
  const channel = connection.network?.channel;
  channel?.on(
    "probe",
    ({ meant }, { user, tab }) => void (user.isGM && channel.send("echo", { meant }, [user.id], tab)),
  );
}

/** An enemy of a game that the table is not playing, so that the test leaves the table alone. */
function spareType() {
  const playing = `${ID}.${connection.seat?.view?.game}-`;
  return actorTypes().find((type) => type.endsWith("-enemy") && !type.startsWith(playing));
}

/** @param {Element|null|undefined} element */
function isPlain(element) {
  return element?.textContent?.replaceAll("\u2060", "").includes(MARKUP);
}

/**
 * @template T
 * @param {T} value
 * @param {string} what
 * @returns {Exclude<NonNullable<T>, false>}
 */
function need(value, what) {
  if (!value) throw new Error(t("foundry.test.failed", { what }));
  return /** @type {never} */ (value);
}

/** @param {number} ms */
function pause(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
