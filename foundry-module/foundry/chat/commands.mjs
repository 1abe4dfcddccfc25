// `/ep` in chat: a phrase without a microphone, and the GM's set-up without any of our windows.
import { Refusal } from "../../common-ui/link.mjs";
import { t } from "../../common-ui/text.mjs";
import { setStage } from "../actors/stage.mjs";
import { connection } from "../connection.mjs";
import { failureReport } from "../integration.mjs";
import { diagnose } from "../net/diagnosis.mjs";
import { notify, plain } from "../plain.mjs";
import { commandBox } from "../screens/dock.mjs";
import { selfTest } from "../self-test.mjs";
import { chooseTable, pair, tableChoices } from "../setting-up.mjs";
import { chatText } from "../versions.mjs";

/** @import {Check} from "../net/diagnosis.mjs" */

const COMMAND = /^\/(?:ep|earpiece)(?:\s+(.*))?$/is;
const MOST_LISTED = 20;

/** @type {[RegExp, (rest: string) => Promise<string[]>][]} Each gives the lines of a whisper to whoever asked. */
const CHORES = [
  [/^(?:pair\s+)?(\S*#token=.*)$|^pair$/is, (code = "") => pair(code).then(listTables)],
  [/^tables?$/i, listTables],
  [/^table\s+(.+)$/is, (name) => chooseTable(name).then(() => [t("foundry.chat.seated")])],
  [/^stage$/i, () => setStage().then(() => [])],
  [/^check$/i, () => diagnose(connection.pairing).then(worded)],
  [/^test$/i, () => selfTest().then(worded)],
  [/^report$/i, async () => failureReport().split("\n")],
];

/**
 * @param {unknown} _
 * @param {string} typed
 */
export function hearChat(_, typed) {
  const found = chatText(typed).trim().match(COMMAND);
  if (!found) return;
  obey(found[1] ?? "").catch((error) =>
    error instanceof Refusal ? notify("warn", error.message) : reportError(error),
  );
  return false;
}

/** @param {string} text */
async function obey(text) {
  // A pairing code is never passed on as a phrase, whoever types it.
  for (const [pattern, chore] of game.user.isGM ? CHORES : CHORES.slice(0, 1)) {
    const asked = text.match(pattern);
    if (asked) return whisper(await chore(asked[1]));
  }
  const box = commandBox();
  if (box) return box.say(text);
  return game.user.isGM ? whisper(t("foundry.chat.help").split("\n")) : notify("warn", t("foundry.sheet.offline"));
}

async function listTables() {
  const choices = await tableChoices();
  const saved = choices.filter(({ kind }) => kind === "saved").slice(0, MOST_LISTED);
  const listed = [...choices.filter(({ kind }) => kind !== "saved"), ...saved];
  return [t("foundry.chat.choose"), ...listed.map(({ kind, key, title }) => t(`foundry.chat.${kind}`, { key, title }))];
}

/** @param {Check[]} checks */
function worded(checks) {
  return checks.map(
    ({ name, ok, message }) => `${t(ok ? "foundry.setup.ok" : "foundry.setup.fault")}: ${name}. ${message}`,
  );
}

/** @param {string[]} lines */
async function whisper(lines) {
  if (!lines.length) return;
  const content = lines.map((line) => `<p>${plain(line)}</p>`).join("");
  const speaker = { alias: t("foundry.name") };
  await foundry.documents.ChatMessage.implementation.create({ content, speaker, whisper: [game.user.id] });
}
