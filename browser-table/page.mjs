// What the GM's page and the guests' have in common.

import { Refusal } from "../foundry-module/common-ui/link.mjs";
import { useTexts } from "../foundry-module/common-ui/text.mjs";

/** @import {Seat} from "../foundry-module/common-ui/seat.mjs" */

const RETRY_MS = 1000;
const main = /** @type {HTMLElement} */ (document.querySelector("main"));

/** The size of a phone, either way up. */
export const small = matchMedia("(width < 720px), (height < 500px)");

/**
 * Show whatever the address asks for, now and whenever it changes.
 * @param {(visit: {address: URLSearchParams, signal: AbortSignal, again: () => void}) => Promise<HTMLElement>} screenFor
 * @param {(code: string, message: string) => HTMLElement} trouble The page for a refusal.
 */
export async function navigate(screenFor, trouble) {
  let visit = new AbortController();
  async function again() {
    visit.abort();
    const { signal } = (visit = new AbortController());
    try {
      const screen = await screenFor({ address: new URLSearchParams(location.hash.slice(1)), signal, again });
      if (!signal.aborted) show(screen);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (signal.aborted) return;
      visit.abort();
      if (main.dataset.trouble !== error.code) show(trouble(error.code, error.message), error.code);
      if (error.code === "unreachable") setTimeout(() => visit.signal === signal && again(), RETRY_MS);
    }
  }
  await loadTexts();
  addEventListener("hashchange", again);
  again();
}

/**
 * Take a secret out of the address, where a glance or a stream would catch it.
 * @param {URLSearchParams} address
 * @param {string} name
 */
export function takeFrom(address, name) {
  const value = address.get(name);
  address.delete(name);
  if (value !== null) history.replaceState(null, "", address.size ? `#${address}` : location.pathname);
  return value;
}

/**
 * Settles once the table has said hello.
 * @param {Seat} seat
 * @param {{signal: AbortSignal, again: () => void}} visit
 * @returns {Promise<void>}
 */
export function seated(seat, { signal, again }) {
  signal.addEventListener("abort", seat.leave);
  let turn = "";
  const entitle = () => {
    const title = `${turn ? `▶ ${turn} · ` : ""}${seat.view?.name} · Earpiece`;
    if (document.title !== title) document.title = title;
  };
  seat.on("view", entitle);
  seat.on("turn", (called) => {
    turn = called;
    entitle();
  });
  return new Promise((resolve, reject) => {
    seat.on("hello", () => resolve());
    seat.on("down", ({ code, message }) => {
      // In mid-game the table stays on screen and waits for the bridge. Anything else will not mend itself.
      if (!seat.view) reject(new Refusal(code, message));
      else if (code !== "unreachable" && code !== "too_fast") again();
    });
  });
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

async function loadTexts() {
  const read = async (/** @type {{path: string}} */ { path }) => (await fetch(`/foundry-module/${path}`)).json();
  const files = await Promise.all((await read({ path: "module.json" })).languages.map(read));
  /** @type {any} */
  const texts = { EARPIECE: Object.assign({}, ...files.map((file) => file.EARPIECE)) };
  useTexts((key) => key.split(".").reduce((group, name) => group?.[name], texts) ?? key);
}
