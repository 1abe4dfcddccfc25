// The page of a player (/join) or of the shared screen (/screen). It never reads or asks for the GM's token.

import { h } from "../foundry-module/common-ui/dom.mjs";
import { BridgeLink, Refusal } from "../foundry-module/common-ui/link.mjs";
import { Seat } from "../foundry-module/common-ui/seat.mjs";
import { t } from "../foundry-module/common-ui/text.mjs";
import { logo, memo } from "./branding.mjs";
import { Keys, knockForm, waitingRoom } from "./knock.mjs";
import { navigate, seated, small, takeFrom } from "./page.mjs";

const BUZZ_MS = [120, 60, 120];

// These load while the name is being typed.
const screens = Promise.all([
  import("../foundry-module/common-ui/layouts/desk.mjs"),
  import("../foundry-module/common-ui/layouts/phone.mjs"),
  import("../foundry-module/common-ui/layouts/shared-screen.mjs"),
  import("../foundry-module/common-ui/table.mjs"),
]);

navigate(async (visit) => {
  const { address } = visit;
  const keys = new Keys(address.get("table"));
  const given = takeFrom(address, "seat");
  if (given) keys.keep({ token: given });
  const role = await keys.role();
  if (role === "waiting") return waitingRoom(keys, visit);
  if (role) {
    takeFrom(address, "invite");
    return sitAt(keys, visit);
  }
  const invitation = address.get("invite");
  if (!invitation) throw new Refusal(keys.kept.token ? "withdrawn" : "uninvited", "");
  return knockForm(keys, new BridgeLink(location.origin, invitation), visit.again);
}, trouble);

/**
 * @param {Keys} keys
 * @param {{signal: AbortSignal, again: () => void}} visit
 */
async function sitAt(keys, visit) {
  const [{ desk }, { phone }, { sharedScreen }] = await screens;
  const seat = new Seat(keys.link, keys.table);
  await seated(seat, visit);
  if (seat.isScreen) {
    seat.mute(false);
    return h("earpiece-table", { seat, layout: sharedScreen });
  }
  small.addEventListener("change", visit.again, { signal: visit.signal });
  seat.mute(keys.kept.muted);
  seat.on("mute", (muted) => keys.keep({ muted }));
  seat.on("turn", (called) => called && navigator.userActivation?.hasBeenActive && navigator.vibrate?.(BUZZ_MS));
  const home = h("span", { class: "ep-home" }, logo(), h("span", {}, seat.view?.player));
  return h("earpiece-table", { seat, home, layout: small.matches ? phone : desk });
}

/**
 * @param {string} code
 * @param {string} message
 */
function trouble(code, message) {
  const known = ["uninvited", "withdrawn", "unreachable"].includes(code);
  const cure = known ? t(`guest.${code}.cure`) : message;
  return memo(known ? `guest.${code}` : "trouble.other", h("p", { role: "alert" }, cure));
}
