// The GM's set-up window: pair, choose a table, check the connection, and test Foundry's API.
import { h } from "../../common-ui/dom.mjs";
import { inputForm } from "../../common-ui/forms.mjs";
import "../../common-ui/missions/mission-picker.mjs";
import { forgetEdits, part } from "../../common-ui/patch.mjs";
import { t } from "../../common-ui/text.mjs";
import { connection } from "../connection.mjs";
import { diagnose } from "../net/diagnosis.mjs";
import { selfTest } from "../self-test.mjs";
import { chooseTable, pair, sitAt, tableChoices } from "../setting-up.mjs";
import { ID } from "../settings.mjs";

/** @import {Child} from "../../common-ui/dom.mjs" */
/** @import {Seat} from "../../common-ui/seat.mjs" */
/** @import {BridgeLink} from "../../common-ui/link.mjs" */
/** @import {TableChoice} from "../setting-up.mjs" */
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
      section(
        "test",
        h("p", {}, t("foundry.setup.testHint")),
        report(t("foundry.setup.runTest"), () => selfTest(), false),
      ),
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
      forgetEdits(form); // or else the code would pass to the form that is drawn next
      await pair(code);
      form.reset();
    },
  });
  // GMs stream and share their screens.
  form.querySelector("input")?.setAttribute("type", "password");
  return [h("p", {}, pairing ? t("foundry.setup.paired", { url: pairing.url }) : t("foundry.setup.pairHint")), form];
}

/**
 * @param {BridgeLink} link
 * @param {Seat|null} seat
 */
function tableChoice(link, seat) {
  const lost = connection.direct?.down?.code === "not_found";
  const status =
    seat?.view && !seat.down
      ? h("p", {}, t("foundry.setup.playing", { name: seat.view.name }))
      : h("p", { class: lost ? "ep-fault" : null }, lost ? t("foundry.down.unknown") : t("foundry.setup.tableHint"));
  const holder = h("div", { class: "ep-stack" }, status);
  const missions = h("earpiece-mission-picker", { link });
  missions.addEventListener("table", (event) => {
    holder.dispatchEvent(new Event("finished", { bubbles: true }));
    sitAt(/** @type {CustomEvent} */ (event).detail, true);
  });
  tableChoices().then(
    (choices) => {
      const of = (/** @type {string} */ kind) => choices.filter((one) => one.kind === kind && one.key !== seat?.table);
      const forms = [choiceForm("saved", of("saved")), missions, choiceForm("game", of("game"))];
      const change = h("summary", {}, t("foundry.setup.change"));
      const all = h("div", { class: "ep-stack" }, forms);
      holder.append(seat && !lost ? h("details", {}, change, all) : all);
    },
    () => status.replaceChildren(t("foundry.setup.noTables")),
  );
  return holder;
}

/**
 * @param {"game"|"saved"} kind
 * @param {TableChoice[]} choices
 */
function choiceForm(kind, choices) {
  const options = choices.map(({ key }) => key);
  const labels = choices.map(({ title, game, played }) =>
    played ? [title, game, new Date(played * 1000).toLocaleDateString()].join(" · ") : title,
  );
  return (
    choices.length > 0 &&
    inputForm({
      inputs: [{ name: kind, kind: "choice", label: t(`foundry.setup.${kind}`), required: true, options, labels }],
      submit: t(`foundry.setup.use.${kind}`),
      inline: true,
      onSubmit: (values) => chooseTable(values[kind]),
    })
  );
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
