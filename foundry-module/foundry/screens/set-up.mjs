// The GM's set-up window: pair, choose a table, check the connection, and test Foundry's API.
import { h } from "../../common-ui/dom.mjs";
import { inputForm } from "../../common-ui/forms.mjs";
import { BridgeLink, Refusal } from "../../common-ui/link.mjs";
import { part } from "../../common-ui/patch.mjs";
import { t } from "../../common-ui/text.mjs";
import { connection } from "../connection.mjs";
import { diagnose, explain } from "../net/diagnosis.mjs";
import { selfTest } from "../self-test.mjs";
import { ID } from "../settings.mjs";

/** @import {Child} from "../../common-ui/dom.mjs" */
/** @import {Seat} from "../../common-ui/seat.mjs" */
/** @import {Input, Json} from "../../common-ui/types.mjs" */
/** @import {Check} from "../net/diagnosis.mjs" */

/** @param {Seat|null} seat */
export function drawSetUp(seat) {
  const { pairing, bridge, direct } = connection;
  const state = [pairing, seat?.table, seat?.view?.name, direct?.down?.code];
  return [
    part("pair", pairing, () => section("pair", pairForm(pairing))),
    bridge && part("table", state, () => section("table", tableChoice(bridge, seat))),
    part("check", state, () =>
      section(
        "check",
        report(t("foundry.setup.checkAgain"), () => diagnose(pairing), Boolean(pairing)),
      ),
    ),
    part("test", null, () =>
      section("test", h("p", {}, t("foundry.setup.testHint")), report(t("foundry.setup.runTest"), selfTest, false)),
    ),
  ];
}

/**
 * @param {string} name
 * @param {...Child} content
 */
function section(name, ...content) {
  return h(
    "section",
    { class: "ep-box ep-stack", "data-step": name },
    h("h2", {}, t(`foundry.setup.steps.${name}`)),
    ...content,
  );
}

/** @param {{url: string}|null} pairing */
function pairForm(pairing) {
  const forget = h(
    "button",
    { type: "button", onclick: () => game.settings.set(ID, "pairing", "") },
    t("foundry.setup.forget"),
  );
  const form = inputForm({
    inputs: [{ name: "code", kind: "text", label: t("foundry.setup.code"), required: !pairing }],
    submit: t("foundry.setup.pair"),
    beside: pairing && forget,
    onSubmit: async ({ code = game.settings.get(ID, "pairing") }) => {
      await pair(code, () => form.reset());
    },
  });
  // GMs stream and share their screens.
  form.querySelector("input")?.setAttribute("type", "password");
  return [h("p", {}, pairing ? t("foundry.setup.paired", { url: pairing.url }) : t("foundry.setup.pairHint")), form];
}

/**
 * @param {string} code
 * @param {() => void} accepted
 */
async function pair(code, accepted) {
  const pairing = BridgeLink.parse(code);
  if (!pairing) throw new Refusal("malformed", t("foundry.setup.notACode"));
  try {
    await new BridgeLink(pairing.url, pairing.token).request("POST", "/api/pair");
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new Refusal(error.code, (await explain(error, pairing.url)).message);
  }
  accepted();
  await game.settings.set(ID, "pairing", code.trim());
}

/**
 * @param {BridgeLink} bridge
 * @param {Seat|null} seat
 */
function tableChoice(bridge, seat) {
  const lost = connection.direct?.down?.code === "not_found";
  const status =
    seat?.view && !seat.down
      ? h("p", {}, t("foundry.setup.playing", { name: seat.view.name }))
      : h("p", { class: lost ? "ep-fault" : null }, lost ? t("foundry.down.unknown") : t("foundry.setup.tableHint"));
  const holder = h("div", { class: "ep-stack" }, status);
  Promise.all([bridge.request("GET", "/api/games"), bridge.request("GET", "/api/tables")]).then(
    ([{ games }, { tables }]) => {
      const others = tables.filter((/** @type {Json} */ table) => table.id !== seat?.table);
      const forms = [newTableForm(bridge, games), ...(others.length ? [oldTableForm(others, games)] : [])];
      const change = h("summary", {}, t("foundry.setup.change"));
      holder.append(...(seat && !lost ? [h("details", {}, change, h("div", { class: "ep-stack" }, forms))] : forms));
    },
    () => status.replaceChildren(t("foundry.setup.noTables")),
  );
  return holder;
}

/**
 * @param {BridgeLink} bridge
 * @param {Record<string, Json>} games
 */
function newTableForm(bridge, games) {
  const labels = Object.values(games).map(({ title }) => title);
  /** @type {Input[]} */
  const inputs = [
    {
      name: "game",
      kind: "choice",
      label: t("foundry.setup.game"),
      required: true,
      options: Object.keys(games),
      labels,
    },
  ];
  const onSubmit = async (/** @type {Json} */ values) => {
    const { id } = await bridge.request("POST", "/api/tables", { ...values, name: game.world.title.slice(0, 80) });
    await game.settings.set(ID, "table", id);
  };
  return inputForm({ inputs, submit: t("foundry.setup.newTable"), inline: true, onSubmit });
}

/**
 * @param {Json[]} tables
 * @param {Record<string, Json>} games
 */
function oldTableForm(tables, games) {
  const labels = tables.map(({ name, game, played }) =>
    [name, games[game].title, new Date(played * 1000).toLocaleDateString()].join(" · "),
  );
  const options = tables.map(({ id }) => id);
  return inputForm({
    inputs: [{ name: "table", kind: "choice", label: t("foundry.setup.saved"), required: true, options, labels }],
    submit: t("foundry.setup.oldTable"),
    inline: true,
    onSubmit: ({ table }) => game.settings.set(ID, "table", table),
  });
}

/**
 * @param {string} label
 * @param {() => Promise<Check[]>} run
 * @param {boolean} atOnce
 */
function report(label, run, atOnce) {
  const list = h("ul", { class: "ep-list ep-checks", "aria-live": "polite" });
  const onclick = async () => {
    if (list.ariaBusy) return;
    list.ariaBusy = "true";
    list.replaceChildren(h("li", { class: "ep-muted" }, t("foundry.setup.working")));
    const checks = await run().finally(() => (list.ariaBusy = null));
    const rows = checks.map(({ name, ok, message }) => {
      const verdict = h(
        "span",
        { class: "ep-tag", "data-tone": ok ? "good" : "bad" },
        ok ? t("foundry.setup.ok") : t("foundry.setup.fault"),
      );
      return h("li", { "data-ok": ok }, verdict, " ", h("b", {}, name), " ", message);
    });
    list.replaceChildren(...rows);
  };
  if (atOnce) onclick();
  return [list, h("div", { class: "ep-row" }, h("button", { type: "button", onclick }, label))];
}
