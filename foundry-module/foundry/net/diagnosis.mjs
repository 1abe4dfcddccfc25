import { BridgeLink, Refusal } from "../../common-ui/link.mjs";
import { t } from "../../common-ui/text.mjs";
import { ID } from "../settings.mjs";

/** @typedef {{name: string, ok: boolean, message: string}} Check */

const PATIENCE_MS = 5000;
const PRIVATE_HOST = /^(localhost$|\[::1\]$|127\.|10\.|192\.168\.|172\.(1[6-9]|2\d|3[01])\.)|\.local$/;

/**
 * Each link in the chain from this page to the voices, as far as the first that is broken.
 * @param {{url: string, token: string}|null} pairing
 * @returns {Promise<Check[]>}
 */
export async function diagnose(pairing) {
  if (!pairing) return [check("pairing", false, t("foundry.check.unpaired"))];
  const bridge = new BridgeLink(pairing.url, pairing.token);
  try {
    const { version } = await bridge.request("GET", "/api/health");
    const { checks } = await bridge.request("GET", "/api/checkup");
    return [check("bridge", true, t("foundry.check.answers", { url: pairing.url })), versionCheck(version), ...checks];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return [await explain(error, pairing.url)];
  }
}

/** @param {string} bridge Its version. */
export function versionCheck(bridge) {
  const module = game.modules.get(ID).version;
  const same = bridge === module;
  return check("version", same, same ? bridge : t("foundry.check.mismatch", { bridge, module }));
}

/**
 * A browser reports a stopped bridge, a refused origin and its own rules with the same bare error.
 * @param {Refusal} refusal
 * @param {string} url
 * @returns {Promise<Check>}
 */
export async function explain(refusal, url) {
  if (refusal.code === "no_token") return check("token", false, t("foundry.check.token"));
  if (refusal.code !== "unreachable") return check("bridge", false, refusal.message);
  if (await answersBlind(url)) return check("origin", false, t("foundry.check.origin", { origin: location.origin }));
  if (!isSecureContext && !PRIVATE_HOST.test(location.hostname)) {
    return check("network", false, t("foundry.check.insecure", { url }));
  }
  if (isSecureContext && (await loopbackDenied())) return check("network", false, t("foundry.check.denied"));
  const hosted = location.protocol === "https:" ? ` ${t("foundry.check.hosted")}` : "";
  return check("bridge", false, t("foundry.check.down", { url }) + hosted);
}

/**
 * Whether anything answers, though we may not read what.
 * @param {string} url
 */
function answersBlind(url) {
  return fetch(`${url}/api/health`, { mode: "no-cors", signal: AbortSignal.timeout(PATIENCE_MS) }).then(
    () => true,
    () => false,
  );
}

/** Chromium renamed the permission, and a browser rejects a name that it does not know. */
async function loopbackDenied() {
  const names = /** @type {PermissionName[]} */ (
    /** @type {string[]} */ (["loopback-network", "local-network-access"])
  );
  const answers = await Promise.allSettled(names.map((name) => navigator.permissions.query({ name })));
  return answers.some((answer) => answer.status === "fulfilled" && answer.value.state === "denied");
}

/**
 * @param {string} name
 * @param {boolean} ok
 * @param {string} message
 */
function check(name, ok, message) {
  return { name: t(`foundry.check.names.${name}`), ok, message };
}
