import { openDialog } from "../dialog.mjs";
import { h } from "../dom.mjs";
import { readFields } from "../fields.mjs";
import { inputForm } from "../forms.mjs";
import { t } from "../text.mjs";
import { shareTyping } from "./typing.mjs";

/** @import {Seat} from "../seat.mjs" */
/** @import {Input, Line} from "../types.mjs" */

/** @param {Seat} seat */
export function enemiesInSight({ view }) {
  const enemies = Object.entries(view?.enemies ?? {});
  return enemies.filter(([, enemy]) => !enemy.hidden && !enemy.defeated).map(([id]) => id);
}

/**
 * Say something to an enemy: by default, the one who spoke last.
 * @param {Seat} seat
 */
export function openTalkBack(seat) {
  const { view, isGM } = seat;
  const enemies = enemiesInSight(seat);
  const spies = Object.entries(view?.spies ?? {})
    .filter(([, spy]) => !spy.defeated && !spy.away && (isGM || spy.owner === view?.player))
    .map(([id]) => id);
  /** @type {(Line & {spy?: string|null})|undefined} */
  const last = seat.lines.findLast((line) => enemies.includes(line.enemy ?? ""));
  const spy = [last?.spy, seat.selected].find((id) => spies.includes(id ?? "")) ?? spies[0];
  /** @type {Input[]} */
  const inputs = [
    { name: "text", kind: "text", label: t("banter.talkBack.words"), required: true, max: 300 },
    { name: "enemy", kind: "enemy", label: t("banter.talkBack.to"), required: true, options: enemies },
  ];
  if (spy) inputs.push({ name: "spy", kind: "spy", label: t("banter.talkBack.as"), required: true, options: spies });
  openDialog(t("banter.talkBack.title"), (close) => {
    const form = inputForm({
      inputs,
      view,
      values: { enemy: last?.enemy ?? enemies[0], spy },
      submit: t("banter.talkBack.send"),
      onSubmit: (values) => seat.request("POST", "/retort", values).then(close),
    });
    shareTyping(seat, form, () => readFields(form, inputs), "retort");
    return [last && h("p", { class: "ep-last-line" }, h("b", {}, last.speaker), " ", last.text), form];
  });
}
