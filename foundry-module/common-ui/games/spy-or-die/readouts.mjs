import { h } from "../../dom.mjs";
import { fact, hpMeter, pips, tag } from "../../pieces.mjs";
import { t } from "../../text.mjs";

/** @import {Meter, Side} from "../../game.mjs" */
/** @import {Character, Json, View} from "../../types.mjs" */

/**
 * @param {Character} character
 * @param {Side} side
 * @returns {Meter[]}
 */
export function meters(character, side) {
  const hp = hpMeter(character);
  if (side === "enemies") return [hp];
  const { heat: value, max_heat: max } = character;
  return [hp, { field: "heat", label: t("spyOrDie.heat"), value, max, shape: "flame" }];
}

/** @param {Character} spy */
export function spyDetails(spy) {
  const dice = Object.entries(spy.talent_dice).map(([talent, sides]) =>
    fact(t(`spyOrDie.short.${talent}`), `d${sides}`),
  );
  const gear = spy.gear.map((/** @type {Json} */ { name, die, proficient }) =>
    h("span", {}, `${name} `, h("b", {}, `d${die}`), !proficient && ` ${t("spyOrDie.unproficient")}`),
  );
  return [
    h("p", { class: "ep-row ep-sod-kit" }, dice, gear),
    h("p", { class: "ep-blurb ep-sod-archetype" }, spy.archetypes.join(" · ")),
    tags([
      spy.call && tag(t("spyOrDie.tags.called"), "warn"),
      ...conditions(spy),
      spy.exposed && tag(t("spyOrDie.tags.exposed"), "bad"),
      spy.advantage && tag(t("spyOrDie.tags.advantage"), "good"),
      spy.overwatched && tag(t("spyOrDie.tags.overwatched"), "good"),
      spy.lent_die && tag(t("spyOrDie.tags.lent", { sides: spy.lent_die }), "good"),
      spy.off_radar && tag(t("spyOrDie.tags.offRadar"), "good"),
      spy.group > 1 && tag(t("spyOrDie.tags.group", spy)),
      spy.facing && tag(t("spyOrDie.tags.facing", spy)),
    ]),
  ];
}

/** @param {Character} enemy */
export function enemyDetails(enemy) {
  const dice = [
    [enemy.talent_die, enemy.skill_die].flatMap((sides) => (sides ? `d${sides}` : [])).join(" + "),
    enemy.weapon_die && t("spyOrDie.tags.weapon", enemy),
    enemy.armor_die && t("spyOrDie.tags.armour", enemy),
  ].filter(Boolean);
  return [
    dice.length > 0 && h("p", { class: "ep-blurb" }, dice.join(" · ")),
    enemy.idle_dice && h("p", { class: "ep-blurb" }, t("spyOrDie.idleDice")),
    tags([
      enemy.escaped && tag(t("spyOrDie.tags.escaped"), "warn"),
      ...conditions(enemy),
      enemy.adrenaline > 0 && tag(t("spyOrDie.tags.adrenaline", enemy), "warn"),
      enemy.advantage && tag(t("spyOrDie.tags.advantage"), "warn"),
    ]),
  ];
}

/**
 * @param {View} view
 * @returns {{side: Side|null, text: string}}
 */
export function headline({ mission, mode, pending, spies }) {
  if (pending) {
    return { side: pending.check === "defend" ? "enemies" : "spies", text: t(`spyOrDie.kinds.${pending.check}`) };
  }
  if (Object.values(spies).some((spy) => spy.call?.kind === "defend")) {
    return { side: "enemies", text: t("spyOrDie.underAttack") };
  }
  if (mission && !mission.over && !mission.scene) return { side: null, text: t("spyOrDie.briefing") };
  return { side: mode && "spies", text: t(`spyOrDie.modes.${mode ?? "none"}`) };
}

/** @param {View} view */
export function status(view) {
  if (!view.mode) return [];
  const team = Object.values(view.spies).filter((spy) => !spy.defeated && !spy.away);
  const hottest = team.toSorted((a, b) => b.heat - a.heat)[0];
  const pool = fact(t(view.mode === "team" ? "spyOrDie.pool" : "spyOrDie.adrenaline"), view.pool);
  pool.classList.add("ep-sod-pool");
  const heat = t(team.length > 1 ? "spyOrDie.highestHeat" : "spyOrDie.heat");
  return [
    pool,
    hottest && pips(heat, hottest.heat, hottest.max_heat, "flame"),
    fact(t("spyOrDie.mission"), `d${view.mission_die}`),
    fact(t("spyOrDie.scene"), `d${view.scenario_die}`),
  ];
}

/** @param {Character} character */
function conditions(character) {
  return character.conditions.map((/** @type {string} */ name) => tag(name.replaceAll("_", " "), "bad"));
}

/** @param {(HTMLElement|false|null|"")[]} all */
function tags(all) {
  const shown = all.filter((one) => one instanceof HTMLElement);
  return shown.length > 0 && h("p", { class: "ep-row ep-sod-tags" }, shown);
}
