// Who is knocking and who has a seat, as rows with the GM's buttons.

import { confirmFirst } from "../../foundry-module/common-ui/dialog.mjs";
import { firstClick, h } from "../../foundry-module/common-ui/dom.mjs";
import { part } from "../../foundry-module/common-ui/patch.mjs";
import { t } from "../../foundry-module/common-ui/text.mjs";

/** @import {Seat} from "../../foundry-module/common-ui/seat.mjs" */

/** @param {Seat} seat */
export function knockRows(seat) {
  return (seat.roll?.knocks ?? []).map(({ id, name, replaces }) => {
    const answer = (/** @type {string} */ method) =>
      firstClick(() => seat.attempt(seat.request(method, `/knocks/${id}`)));
    return part(id, replaces, () =>
      h(
        "div",
        { class: "ep-guest ep-knock ep-paper" },
        h(
          "p",
          {},
          h("b", {}, t("invite.knocking", { name })),
          replaces && h("small", { class: "ep-warning" }, t("invite.replaces", { name })),
        ),
        h("button", { class: "ep-primary", onclick: answer("POST") }, t("invite.letIn")),
        h("button", { onclick: answer("DELETE") }, t("invite.turnAway")),
      ),
    );
  });
}

/** @param {Seat} seat */
export function seatRows(seat) {
  return (seat.roll?.seats ?? []).map(({ player, connected }) => {
    const spies = spiesOf(seat, player).map(([, spy]) => spy.name);
    const remove = () =>
      confirmFirst(t("invite.reallyRemove", { player }), t("invite.remove"), () => seat.attempt(unseat(seat, player)));
    const about = [t(connected ? "invite.connected" : "invite.away"), spies.join(", ") || t("invite.noSpy")];
    return part(`:${player}`, about, () =>
      h(
        "div",
        { class: "ep-guest", "data-connected": connected },
        h("p", {}, h("b", {}, player), h("small", { class: "ep-muted" }, about.join(" · "))),
        h("button", { class: "ep-quiet", onclick: remove }, t("invite.remove")),
      ),
    );
  });
}

/**
 * Their spy is set free, for the next player to claim.
 * @param {Seat} seat
 * @param {string} player
 */
async function unseat(seat, player) {
  await seat.request("DELETE", `/seats/${encodeURIComponent(player)}`);
  for (const [target] of spiesOf(seat, player)) await seat.play({ type: "override", target, set: { owner: null } });
}

/**
 * @param {Seat} seat
 * @param {string} player
 */
function spiesOf({ view }, player) {
  return Object.entries(view?.spies ?? {}).filter(([, spy]) => spy.owner === player && !spy.defeated);
}
