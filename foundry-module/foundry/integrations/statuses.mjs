// A status icon for every condition in play, the table's own too.
import { gameOf } from "../../common-ui/game.mjs";
import { defeatedStatus, registerCondition } from "../actors/statuses.mjs";
import { connection } from "../connection.mjs";
import { guard, integrate } from "../integration.mjs";
import { onOurSystem } from "../settings.mjs";
import { dropStatusesBut } from "../versions.mjs";

/** Foundry's own include look-alikes of ours, which would do nothing. */
function dropTheRest() {
  if (onOurSystem()) dropStatusesBut(defeatedStatus());
}

function registerConditions() {
  const view = connection.seat?.view;
  if (!view || !connection.rulebook) return;
  const { conditions = {} } = gameOf(view);
  const characters = [...Object.values(view.spies), ...Object.values(view.enemies)];
  for (const condition of [...Object.keys(conditions), ...characters.flatMap((who) => who.conditions ?? [])]) {
    registerCondition(condition, Object.hasOwn(conditions, condition) ? conditions[condition] : undefined);
  }
}

for (const type of ["change", "play"]) connection.addEventListener(type, guard("statuses", registerConditions));
integrate("statuses", { hooks: { init: dropTheRest } });
