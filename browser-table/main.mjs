// The GM's page: `#table=ID`, or else the lobby.

import { h } from "../foundry-module/common-ui/dom.mjs";
import "../foundry-module/common-ui/gm-panel.mjs";
import { desk } from "../foundry-module/common-ui/layouts/desk.mjs";
import { phone } from "../foundry-module/common-ui/layouts/phone.mjs";
import { BridgeLink, Refusal } from "../foundry-module/common-ui/link.mjs";
import { Seat } from "../foundry-module/common-ui/seat.mjs";
import "../foundry-module/common-ui/table.mjs";
import { t } from "../foundry-module/common-ui/text.mjs";
import { logo } from "./branding.mjs";
import "./invite/door.mjs";
import { SharingSwitch } from "./invite/sharing.mjs";
import { lobby } from "./lobby.mjs";
import { navigate, seated, small, takeFrom } from "./page.mjs";
import { trouble } from "./trouble.mjs";

const TOKEN = "earpiece.token";

/** @type {string|null} From the link that opened this page. It is remembered once the bridge has accepted it. */
let offered = null;

navigate(async (visit) => {
  offered = takeFrom(visit.address, "token") ?? offered;
  const token = offered ?? localStorage.getItem(TOKEN);
  if (!token) throw new Refusal("no_link", "");
  if (/[^ -~]/.test(token)) throw new Refusal("no_token", ""); // such as a link cut short with "…", which fetch cannot even send
  const link = new BridgeLink(location.origin, token);
  const table = visit.address.get("table");
  const sharing = new SharingSwitch(link);
  const screen = await (table ? sitAt(new Seat(link, table), sharing, visit) : lobby(link, token));
  if (!table) screen.querySelector("nav")?.append(sharing.button);
  sharing.refresh();
  localStorage.setItem(TOKEN, token);
  return screen;
}, trouble);

/**
 * @param {Seat} seat
 * @param {SharingSwitch} sharing
 * @param {{signal: AbortSignal, again: () => void}} visit
 */
async function sitAt(seat, sharing, visit) {
  document.addEventListener("keydown", (event) => undoByKey(seat, event), { signal: visit.signal });
  await seated(seat, visit);
  const home = h(
    "a",
    { class: "ep-home", href: "#", title: t("lobby.back") },
    logo(),
    h("span", {}, t("lobby.tables")),
  );
  const handheld = small.matches && matchMedia("(pointer: coarse)").matches;
  const tools = h("earpiece-door", { seat, sharing });
  return h("earpiece-table", { seat, home, tools, layout: handheld ? phone : desk });
}

/**
 * @param {Seat} seat
 * @param {KeyboardEvent} event
 */
function undoByKey(seat, event) {
  const typing = /** @type {Element} */ (event.target).closest("input, textarea, dialog");
  if (typing || event.repeat || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
  event.preventDefault();
  seat.send({ type: event.shiftKey ? "redo" : "undo" });
}
