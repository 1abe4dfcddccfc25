import { t } from "../../ui/text.mjs";
import { notify } from "../plain.mjs";
import { commandBox } from "../screens/dock.mjs";
import { chatText } from "../versions.mjs";

const COMMAND = /^\/(?:ep|earpiece)(?:\s+(.*))?$/is;

/**
 * `/ep Linda attacks the tall guard`: the way to say a phrase without a microphone.
 * @param {unknown} _
 * @param {string} typed
 */
export function hearChat(_, typed) {
  const found = chatText(typed).trim().match(COMMAND);
  if (!found) return;
  const box = commandBox();
  if (box && found[1]) box.say(found[1]);
  else notify("info", box ? t("foundry.chat.usage") : t("foundry.down.table"));
  return false;
}
