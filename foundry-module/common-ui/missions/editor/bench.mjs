// Under a scene: its danger, the lab's proposals, and a scratch table.
import { openDialog } from "../../dialog.mjs";
import { h } from "../../dom.mjs";
import { Seat } from "../../seat.mjs";
import "../../table.mjs";
import { t } from "../../text.mjs";
import { button } from "../buttons.mjs";
import { dangerTag } from "../danger.mjs";
import { pruned } from "../manuscript.mjs";
import { spoken, wordFor } from "./controls.mjs";
import { suggestButton } from "./suggestion.mjs";

/** @import {Json} from "../../types.mjs" */
/** @import {Desk} from "./desk.mjs" */
/** @import {Lab} from "./lab.mjs" */

/**
 * @param {Desk} desk
 * @param {Lab} lab
 * @param {{id: string, name: string}[]} tables Whose spies may play it.
 */
export function bench(desk, lab, tables) {
  const reading = h("div", { class: "ep-gauge", role: "status" });
  const proposals = h("ul", { class: "ep-list ep-proposals", "aria-live": "polite" });
  const buttons = h("div", { class: "ep-row" });
  const party = partyChoice(desk, lab, tables);
  const root = h("div", { class: "ep-bench" }, proposals, desk.game.bots && reading, party, buttons);
  let round = 0;
  const withdraw = () => {
    round++;
    proposals.replaceChildren();
  };

  function read() {
    const { scene } = desk;
    const danger = scene && lab.dangers.get(scene);
    reading.ariaBusy = String(Boolean(scene && lab.isStale(scene)));
    if (!danger?.level) return reading.replaceChildren(h("p", {}, danger?.trouble ?? t("mission.danger.working")));
    const team = t("editor.lab.team", { team: danger.team.join(", "), runs: danger.runs });
    reading.replaceChildren(h("p", {}, dangerTag(danger), " ", inFigures(danger)), h("small", { title: team }, team));
  }

  /**
   * @param {"easier"|"harder"} way
   * @param {Json} scene
   */
  async function propose(way, scene) {
    const [asked, before] = [++round, pruned(scene)];
    proposals.replaceChildren(h("li", { class: "ep-muted" }, t("editor.lab.trying")));
    const reply = await lab.propose(way, scene).finally(() => asked === round && proposals.replaceChildren());
    if (asked !== round) return;
    const rows = /** @type {Json[]} */ (reply.proposals).map(({ changes, scene: after, danger }) => {
      const fields = Object.entries(after).filter(
        ([name, now]) => JSON.stringify(now) !== JSON.stringify(before[name]),
      );
      const said = changes.map((/** @type {Json} */ change) => inWords(desk.sceneSchema, change)).join("; ");
      const use = button(t("editor.lab.use"), () => desk.apply(scene, Object.fromEntries(fields)));
      return h("li", {}, use, h("b", {}, said), h("span", {}, dangerTag(danger), " ", inFigures(danger)));
    });
    proposals.replaceChildren(...(rows.length ? rows : [h("li", {}, t(`editor.lab.no.${way}`))]));
  }

  function draw() {
    const { scene } = desk;
    withdraw();
    root.hidden = !scene;
    if (!scene) return;
    const ways = /** @type {const} */ (["easier", "harder"]);
    const all = [
      ...(desk.game.bots ? ways.map((way) => button(t(`editor.lab.${way}`), () => propose(way, scene))) : []),
      suggestButton(desk, desk.sceneSchema, scene),
      button(t("editor.lab.try"), async () => tryOut(desk, (await lab.ask("tables", scene)).id)),
    ];
    buttons.replaceChildren(...all.filter((one) => one !== false));
    read();
  }

  desk.on("danger", read);
  desk.on("edit", withdraw);
  desk.on("page", draw);
  return root;
}

/** @param {Json} danger */
function inFigures({ won, toll }) {
  return t("editor.lab.figures", { won: Math.round(won.value * 100), toll: Math.round(toll.value * 100) });
}

/**
 * @param {Json} scene Its schema.
 * @param {Json} change
 */
function inWords({ properties }, { who, field, was, now }) {
  if (!field) return t("editor.lab.without", { who });
  const schema = (who === null ? properties : properties.enemies.items.properties)[field];
  const change =
    now === null
      ? t("editor.lab.noLonger", { field: spoken(field).toLowerCase() })
      : `${schema.title ?? spoken(field)} ${wordFor(schema, was)} → ${wordFor(schema, now)}`;
  return who ? `${who}: ${change}` : change;
}

/**
 * @param {Desk} desk
 * @param {Lab} lab
 * @param {{id: string, name: string}[]} tables
 */
function partyChoice(desk, lab, tables) {
  const onchange = () => {
    desk.party = select.value;
    desk.emit("edit", true);
    lab.rethink();
  };
  /** @type {HTMLSelectElement} */
  const select = h(
    "select",
    { "aria-label": t("editor.lab.party"), title: t("editor.lab.party"), value: desk.party, onchange },
    h("option", { value: "" }, t("editor.lab.readyMade")),
    tables.map(({ id, name }) => h("option", { value: id }, t("editor.lab.spiesOf", { name }))),
  );
  return tables.length > 0 && select;
}

/**
 * @param {Desk} desk
 * @param {string} table
 */
function tryOut({ link }, table) {
  const seat = new Seat(link, table);
  const dialog = openDialog(t("editor.lab.scratch"), () => null);
  dialog.classList.replace("ep-paper", "ep-scratch");
  seat.addEventListener("hello", () => dialog.append(h("earpiece-table", { seat })), { once: true });
  dialog.addEventListener("close", () => {
    seat.leave();
    seat.request("DELETE", "").catch(() => {}); // the bridge clears away any that are left
  });
}
