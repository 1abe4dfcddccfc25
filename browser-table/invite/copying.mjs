import { h } from "../../foundry-module/common-ui/dom.mjs";
import { t } from "../../foundry-module/common-ui/text.mjs";

const SAID_MS = 2000;

/** @param {string} link */
export function copyButton(link) {
  const copy = async () => {
    button.textContent = await navigator.clipboard.writeText(link).then(
      () => t("invite.copied"),
      () => t("invite.notCopied"),
    );
    setTimeout(() => (button.textContent = t("invite.copy")), SAID_MS);
  };
  const button = h("button", { "aria-live": "polite", onclick: copy }, t("invite.copy"));
  return button;
}
