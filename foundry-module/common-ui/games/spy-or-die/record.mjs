import { t } from "../../text.mjs";

/** @import {Section, Side} from "../../game.mjs" */
/** @import {Character, Json, View} from "../../types.mjs" */

/**
 * @param {Character} character
 * @param {Side} side
 * @param {View} view
 * @returns {Section[]}
 */
export function record(character, side, { rulebook: { careers, talents } }) {
  const { career, archetypes = [], appearance, gear = [] } = character;
  const facts = { career: careers[career]?.label, archetypes: archetypes.join(", "), appearance };
  const about = Object.entries(facts).map(([name, text]) => ({ label: t(`record.${name}`), text }));
  const rated = Object.entries(side === "spies" ? talents : {}).map(([talent, { label, skills }]) => ({
    label,
    text: `${character.talents[talent]} · d${character.talent_dice[talent]}`,
    rolls: Object.entries(skills).map(([skill, name]) => ({ label: name, prefers: "task", values: { skill } })),
  }));
  const carried = gear.map((/** @type {Json} */ { name, kind, die, proficient, focus }) => ({
    label: name,
    text: [`d${die}`, kind, talents[focus]?.label, !proficient && t("spyOrDie.unproficient")]
      .filter(Boolean)
      .join(" · "),
    rolls: [{ label: t("spyOrDie.roll"), prefers: kind === "gadget" ? "task" : "attack", values: { gear: name } }],
  }));
  return [
    { title: t("spyOrDie.builder.talents"), rows: rated },
    { title: t("spyOrDie.builder.gear"), rows: carried },
    { title: t("record.dossier"), rows: about.filter(({ text }) => text) },
  ];
}
