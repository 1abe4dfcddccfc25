import { h } from "../dom.mjs";
import { t } from "../text.mjs";

/**
 * A list to tick has no bound, and a phone's height has. Each becomes one button that says what is ticked.
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function foldTickLists(root, signal) {
  const observer = new MutationObserver(() => root.querySelectorAll("fieldset > div:not([popover])").forEach(fold));
  observer.observe(root, { childList: true, subtree: true });
  signal.addEventListener("abort", () => observer.disconnect());
}

/** @param {Element} list */
function fold(list) {
  const label = list.previousElementSibling?.textContent ?? "";
  const opens = { type: "button", popoverTargetElement: list };
  const summary = h("span");
  const sumUp = () => {
    const ticked = Array.from(list.querySelectorAll("label:has(:checked)"), ({ textContent }) => textContent);
    summary.textContent = ticked.length ? `${label}: ${ticked.join(", ")}` : label;
  };
  list.setAttribute("popover", "");
  list.prepend(h("h3", {}, label));
  list.append(h("button", opens, t("phone.done")));
  list.before(h("button", opens, summary, "▾"));
  list.addEventListener("change", sumUp);
  sumUp();
}
