import { t } from "../../common-ui/text.mjs";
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
  if (box) box.say(found[1] ?? "");
  else notify("warn", t("foundry.sheet.offline"));
  return false;
}
