// Actors and tokens, kept in step with the table.
import { applyImport, divertStatus, divertUpdate, unlinkCopy } from "../actors/edits.mjs";
import { Reconciler } from "../actors/reconciler.mjs";
import { integrate } from "../integration.mjs";

integrate("staging", {
  hooks: {
    preUpdateActor: divertUpdate,
    updateActor: (actor, changes, options, userId) => void applyImport(actor, changes, options, userId),
    preCreateToken: unlinkCopy,
    preCreateActiveEffect: (effect) => divertStatus(effect, true),
    preDeleteActiveEffect: (effect) => divertStatus(effect, false),
  },
  leader: (seats, signal) => new Reconciler(seats, signal),
});
