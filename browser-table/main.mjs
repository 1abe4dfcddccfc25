import { h } from "../foundry-module/common-ui/dom.mjs";
import { BridgeLink, Refusal } from "../foundry-module/common-ui/link.mjs";
import { Seat } from "../foundry-module/common-ui/seat.mjs";
import "../foundry-module/common-ui/table.mjs";
import { t, useTexts } from "../foundry-module/common-ui/text.mjs";
import { logo } from "./branding.mjs";
import { lobby } from "./lobby.mjs";
import { trouble } from "./trouble.mjs";

const TOKEN = "earpiece.token";
const RETRY_MS = 1000;

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
let visit = new AbortController();
/** @type {string|null} From the link that opened this page. It is remembered once the bridge has accepted it. */
let offered = null;

/** Show whatever the address asks for: `#table=ID`, or else the lobby. */
async function route() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const address = new URLSearchParams(location.hash.slice(1));
  if (address.has("token")) {
    offered = address.get("token");
    address.delete("token");
    history.replaceState(null, "", address.size ? `#${address}` : location.pathname);
  }
  const token = offered ?? localStorage.getItem(TOKEN);
  if (!token) return show(trouble("no_link"));
  if (/[^ -~]/.test(token)) return show(trouble("no_token")); // such as a link cut short with "…", which fetch cannot even send
  const link = new BridgeLink(location.origin, token);
  const table = address.get("table");
  try {
    const screen = await (table ? sitAt(link, table, signal) : lobby(link, token));
    localStorage.setItem(TOKEN, token);
    if (!signal.aborted) show(screen);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (!signal.aborted) explain(error, signal);
  }
}

/**
 * @param {BridgeLink} link
 * @param {string} table
 * @param {AbortSignal} signal
 * @returns {Promise<HTMLElement>}
 */
function sitAt(link, table, signal) {
  const seat = new Seat(link, table);
  signal.addEventListener("abort", seat.leave);
  document.addEventListener("keydown", (event) => undoByKey(seat, event), { signal });
  const home = h(
    "a",
    { class: "ep-home", href: "#", title: t("lobby.back") },
    logo(),
    h("span", {}, t("lobby.tables")),
  );
  return new Promise((resolve, reject) => {
    seat.on("hello", () => resolve(h("earpiece-table", { seat, home })));
    seat.on("view", ({ name }) => document.title.startsWith(`${name} ·`) || (document.title = `${name} · Earpiece`));
    seat.on("down", ({ code, message }) => {
      // In mid-game the table stays on screen and waits for the bridge. Anything else will not mend itself.
      if (!seat.view) reject(new Refusal(code, message));
      else if (code !== "unreachable") route();
    });
  });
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

/**
 * @param {Refusal} refusal
 * @param {AbortSignal} signal
 */
function explain({ code, message }, signal) {
  visit.abort();
  if (main.dataset.trouble !== code) show(trouble(code, message), code);
  if (code === "unreachable") setTimeout(() => visit.signal === signal && route(), RETRY_MS);
}

/**
 * @param {HTMLElement} screen
 * @param {string} [code]
 */
function show(screen, code = "") {
  if (!screen.matches("earpiece-table")) document.title = "Earpiece";
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  main.dataset.trouble = code;
  main.replaceChildren(screen);
}

const read = async (/** @type {{path: string}} */ { path }) => (await fetch(`/foundry-module/${path}`)).json();
const files = await Promise.all((await read({ path: "module.json" })).languages.map(read));
const texts = { EARPIECE: Object.assign({}, ...files.map((file) => file.EARPIECE)) };
useTexts((key) => key.split(".").reduce((group, name) => group?.[name], texts) ?? key);
window.addEventListener("hashchange", route);
route();
