import { confirmFirst, openDialog } from "../foundry-module/common-ui/dialog.mjs";
import { h } from "../foundry-module/common-ui/dom.mjs";
import { field } from "../foundry-module/common-ui/fields.mjs";
import { inputForm } from "../foundry-module/common-ui/forms.mjs";
import { Refusal } from "../foundry-module/common-ui/link.mjs";
import "../foundry-module/common-ui/missions/mission-picker.mjs";
import { part, patch } from "../foundry-module/common-ui/patch.mjs";
import { t } from "../foundry-module/common-ui/text.mjs";
import { masthead, stillLife } from "./branding.mjs";
import { copied } from "./copying.mjs";

/** @import {Link} from "../foundry-module/common-ui/link.mjs" */

/** @typedef {{id: string, name: string, game: string, played: number}} Saved */
/** @typedef {Record<string, {title: string, blurb: string}>} Games */

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * The first screen: a ready mission, an empty table, or one that was played before.
 * @param {Link} link
 * @param {string} token
 */
export async function lobby(link, token) {
  const [{ games }, { tables }, listed] = await Promise.all([
    link.request("GET", "/api/games"),
    link.request("GET", "/api/tables"),
    // Or the page would be drawn with no missions, and then jump. The shelf itself reports a refusal.
    link.request("GET", "/api/missions").catch(() => undefined),
  ]);
  const resume = h("a", { class: "ep-resume" });
  const offerLatest = (/** @type {Saved[]} */ [latest]) => {
    if (latest) Object.assign(resume, { href: addressOf(latest.id), textContent: t("lobby.resume", latest) });
    else resume.remove();
  };
  const head = masthead();
  head.append(
    stillLife(),
    h("nav", { class: "ep-stack" }, resume, h("button", { onclick: () => showPairingCode(token) }, t("lobby.pairing"))),
  );
  const page = h(
    "div",
    { class: "ep-page" },
    head,
    h("earpiece-mission-picker", { link, listed }),
    h(
      "div",
      { class: "ep-shelves" },
      section(
        t("lobby.empty"),
        h(
          "div",
          { class: "ep-stack" },
          Object.keys(games).map((game) => emptyTable(link, games, game)),
        ),
      ),
      section(t("lobby.saved"), savedTables(link, games, tables, offerLatest)),
    ),
  );
  page.addEventListener("table", (event) => enter(/** @type {CustomEvent} */ (event).detail));
  return page;
}

/** @param {string} table */
function enter(table) {
  location.hash = addressOf(table);
}

/** @param {string} table */
function addressOf(table) {
  return `#${new URLSearchParams({ table })}`;
}

/**
 * @param {string} title
 * @param {HTMLElement} content
 */
function section(title, content) {
  return h("section", { class: "ep-stack", "aria-label": title }, h("h2", {}, title), content);
}

/**
 * @param {Link} link
 * @param {Games} games
 * @param {string} game
 */
function emptyTable(link, games, game) {
  const { title, blurb } = games[game];
  const form = inputForm({
    inputs: [],
    submit: [t("lobby.start"), h("span", { class: "ep-unseen" }, title)],
    onSubmit: async () => enter((await link.request("POST", "/api/tables", { game })).id),
  });
  return h(
    "div",
    { class: "ep-box ep-shelved" },
    h("div", {}, h("h3", {}, title), h("p", { class: "ep-muted" }, blurb)),
    form,
  );
}

/**
 * @param {Link} link
 * @param {Games} games
 * @param {Saved[]} tables
 * @param {(tables: Saved[]) => void} onDraw
 */
function savedTables(link, games, tables, onDraw) {
  const list = h("ul", { class: "ep-list ep-stack" });
  const fault = h("p", { class: "ep-fault", role: "alert" });

  /** @type {(method: string, table: Saved, body?: object) => Promise<void>} */
  async function change(method, { id }, body) {
    await link.request(method, `/api/tables/${id}`, body);
    draw((await link.request("GET", "/api/tables")).tables);
  }

  /** @param {Saved} table */
  const rename = (table) =>
    openDialog(t("lobby.renameTable", table), (close) =>
      inputForm({
        inputs: [{ name: "name", kind: "text", label: t("lobby.name"), required: true, max: 80, default: table.name }],
        submit: t("lobby.rename"),
        onSubmit: (values) => change("PATCH", table, values).then(close),
      }),
    );

  /** @param {Saved} table */
  const remove = (table) =>
    confirmFirst(t("lobby.reallyDelete", table), t("lobby.delete"), () =>
      change("DELETE", table).catch((error) => {
        if (!(error instanceof Refusal)) throw error;
        fault.textContent = error.message;
      }),
    );

  /** @param {Saved} table */
  const row = (table) =>
    h(
      "li",
      { class: "ep-box ep-shelved" },
      h(
        "div",
        {},
        h("a", { href: addressOf(table.id) }, table.name),
        h("p", { class: "ep-muted" }, `${games[table.game].title} · ${WHEN.format(table.played * 1000)}`),
      ),
      h(
        "button",
        { class: "ep-quiet", "aria-label": t("lobby.renameTable", table), onclick: () => rename(table) },
        t("lobby.rename"),
      ),
      h(
        "button",
        { class: "ep-quiet", "aria-label": t("lobby.deleteTable", table), onclick: () => remove(table) },
        t("lobby.delete"),
      ),
    );

  /** @param {Saved[]} saved */
  function draw(saved) {
    onDraw(saved);
    patch(list, [
      ...saved.map((table) => part(table.id, table, () => row(table))),
      !saved.length && part("none", null, () => h("li", { class: "ep-empty" }, t("lobby.noTables"))),
    ]);
  }

  draw(tables);
  return h("div", {}, fault, list);
}

/** @param {string} token Behind a click, since this screen is often shared. */
function showPairingCode(token) {
  const code = `${location.origin}/#${new URLSearchParams({ token })}`;
  const box = field({ name: "code", kind: "text", label: t("lobby.code") }, null, code);
  const input = Object.assign(/** @type {HTMLInputElement} */ (box.lastChild), { readOnly: true });
  const outcome = h("span", { role: "status" });
  const copy = async () => {
    input.select();
    outcome.textContent = (await copied(code)) ? t("lobby.copied") : t("lobby.copyByHand");
  };
  openDialog(t("lobby.pairing"), () =>
    h(
      "div",
      { class: "ep-stack" },
      h("p", {}, t("lobby.pairingHelp")),
      box,
      h(
        "div",
        { class: "ep-row" },
        h("button", { class: "ep-primary", autofocus: true, onclick: copy }, t("lobby.copy")),
        outcome,
      ),
    ),
  );
}
