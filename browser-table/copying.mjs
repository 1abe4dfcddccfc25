import { h } from "../foundry-module/common-ui/dom.mjs";
import { t } from "../foundry-module/common-ui/text.mjs";

const SAID_MS = 2000;

/**
 * @param {string} text
 * @returns {Promise<boolean>} A browser may refuse, and a page on plain HTTP has no clipboard at all.
 */
export async function copied(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} link */
export function copyButton(link) {
  const copy = async () => {
    button.textContent = (await copied(link)) ? t("invite.copied") : t("invite.notCopied");
    setTimeout(() => (button.textContent = t("invite.copy")), SAID_MS);
  };
  const button = h("button", { "aria-live": "polite", onclick: copy }, t("invite.copy"));
  return button;
}
