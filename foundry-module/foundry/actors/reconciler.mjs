import { Refusal } from "../../common-ui/link.mjs";
import { t } from "../../common-ui/text.mjs";
import { connection } from "../connection.mjs";
import { afterHooks, inTurn } from "../hooks.mjs";
import { housekeeping } from "../housekeeping.mjs";
import { guard } from "../integration.mjs";
import { notify } from "../plain.mjs";
import { ID, recall, remember } from "../settings.mjs";
import { changesCast, departures } from "./departures.mjs";
import { differences, factsOf, isEmpty, joinCommand, pick } from "./facts.mjs";
import { castId, characterOf, figuresOf, keyOfToken, mapInPlay } from "./figures.mjs";
import { hide, mirror } from "./mirror.mjs";
import { bringOn } from "./stage.mjs";

/** @import {Seat} from "../../common-ui/seat.mjs" */
/** @import {Command, View} from "../../common-ui/types.mjs" */
/** @import {Rulebook} from "../connection.mjs" */
/** @import {Departure, Sighting} from "./departures.mjs" */
/** @import {Figure} from "./figures.mjs" */

/** @type {Hooks.HookName[]} */
const FIGURE_CHANGES = ["createToken", "updateToken", "deleteToken", "createActor", "updateActor", "deleteActor"];
/** @type {Hooks.HookName[]} */
const WORLD_CHANGES = ["createScene", "updateScene", "deleteScene", "updateUser"];

const RELAY_FIRST_MS = 30; // a player is waiting for their result, and token bars can follow it

/**
 * Keeps the world and the table in step, in both directions.
 *
 * It remembers each figure's facts as it last saw them. Only a fact that has changed since then becomes a command;
 * any other difference is the table's doing, and is mirrored. So an undo stays undone, after a reload too, and a
 * token that was hidden or deleted while the bridge was down is still noticed.
 */
export class Reconciler {
  #direct;
  #shown;
  #signal;
  /** @type {Record<string, Sighting>} By each figure's id. */
  #seen;
  /** @type {Departure[]} Those that would move the fight on. They wait until they no longer would, or the GM agrees. */
  #held = [];

  /**
   * @param {{direct: Seat, shown: Seat}} seats
   * @param {AbortSignal} signal
   */
  constructor({ direct, shown }, signal) {
    this.#direct = direct;
    this.#shown = shown;
    this.#signal = signal;
    this.#seen = recall("staged", direct.table)?.seen ?? {};
    const pass = guard("staging", () => this.#reconcile());
    const reconcile = inTurn(async () => pass(), RELAY_FIRST_MS);
    const dropped = Hooks.on("createToken", (token) => this.#welcome(keyOfToken(token)));
    signal.addEventListener("abort", () => Hooks.off("createToken", dropped));
    afterHooks([...FIGURE_CHANGES, ...WORLD_CHANGES], reconcile, signal);
    connection.addEventListener("change", reconcile, { signal });
    for (const seat of [direct, shown]) for (const type of ["view", "entry"]) seat.on(type, reconcile, signal);
    reconcile();
  }

  get #view() {
    return /** @type {View} */ (this.#direct.view);
  }

  /**
   * Dropping a token asks for a seat, even for someone who has left the table before.
   * @param {string} key
   */
  #welcome(key) {
    if (!characterOf(this.#view, key)) for (const id of [key, castId(key)]) delete this.#seen[id];
  }

  async #reconcile() {
    const { rulebook } = connection;
    if (this.#signal.aborted || !rulebook || !this.#direct.view) return;
    try {
      await this.#followScene(rulebook);
      await this.#tellTable(rulebook);
      await this.#showTable(rulebook);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error; // the bridge has gone; its return starts a new pass
    } finally {
      // Players can read settings, and a hidden enemy's key is made from its name.
      const held = this.#held.map(({ targets, hide }) => ({ ids: targets.map(castId), hide }));
      if (!this.#signal.aborted) await remember("staged", this.#direct.table, { seen: this.#seen, held });
    }
  }

  /**
   * Play moves to the active scene, unless that is only a picture, or would break up a fight.
   * @param {Rulebook} rulebook
   */
  async #followScene(rulebook) {
    const [view, scene] = [this.#view, game.scenes.active];
    if (!scene || scene === mapInPlay()) return;
    const peopled = [...figuresOf(view, scene).values()].some(({ placed }) => placed.length);
    const fighting = view.fight && game.settings.get(ID, "map") !== "";
    if (peopled && !(fighting && changesCast(view, scene, this.#seen, rulebook))) {
      await game.settings.set(ID, "map", String(scene.id));
    }
  }

  /** @param {Rulebook} rulebook */
  async #tellTable(rulebook) {
    // Read all at once: what the GM does while we wait for the bridge belongs to the next pass.
    const [figures, map] = [figuresOf(this.#view), mapInPlay()];
    const leaving = departures(this.#view, figures, this.#seen, rulebook);
    const sightings = Array.from(figures.values(), (figure) => {
      const last = this.#seen[figure.id];
      const scene = figure.placed.length ? String(map?.id) : undefined;
      return { figure, now: { facts: factsOf(figure, rulebook, last), actor: String(figure.base.id), scene } };
    });
    // Leavers first, so that a new scene's enemies do not walk into the old scene's fight.
    const held = [];
    for (const one of leaving) {
      if ((await this.#send({ type: "withdraw", ...one })) === "decisive") held.push(one);
      else for (const key of one.targets) if (!figures.has(key)) delete this.#seen[key]; // so that an undo holds
    }
    this.#held = held;
    for (const { figure, now } of sightings) if (!this.#isHeld(figure.key)) await this.#tellOf(figure, now, rulebook);
    const present = new Set(Array.from(figures.values(), ({ id }) => id));
    for (const key of Object.keys({ ...this.#view.spies, ...this.#view.enemies })) present.add(key).add(castId(key));
    for (const id of Object.keys(this.#seen)) if (!present.has(id)) delete this.#seen[id];
  }

  /** @param {string} key */
  #isHeld(key) {
    return this.#held.some(({ targets }) => targets.includes(key));
  }

  /**
   * @param {Figure} figure
   * @param {Sighting} now
   * @param {Rulebook} rulebook
   */
  async #tellOf(figure, now, rulebook) {
    const { key, absence } = figure;
    const [character, last] = [characterOf(this.#view, key), this.#seen[figure.id]];
    if (character) {
      // A character who was at the table first keeps its own name and looks.
      const fresh = last ? differences(now.facts, last.facts) : pick(now.facts, character.owner ? [] : ["owner"]);
      const set = differences(fresh, character);
      if (set[absence]) delete set[absence]; // that is a departure
      if (!last && figure.inSight && character[absence]) set[absence] = false;
      if (!isEmpty(set)) await this.#send({ type: "override", target: key, set }, figure.name);
    } else if (!last && figure.placed.length) {
      const command = joinCommand(figure, rulebook);
      if (command) await this.#send(command, figure.name);
    } else if (!last) {
      return this.#shareSecrets(figure, rulebook);
    }
    this.#seen[figure.id] = now;
  }

  /**
   * An enemy's secrets stay in the bridge, so duplicating its actor does not copy them. This does.
   * @param {Figure} figure
   * @param {Rulebook} rulebook
   */
  async #shareSecrets({ key, origin = "", base, side, isCast }, { secrets }) {
    const { dossiers, enemies } = this.#view;
    if (side !== "enemy" || isCast || key !== base.id || origin === key) return;
    const set = pick(enemies[origin] ?? dossiers[origin] ?? {}, secrets);
    if (!dossiers[key] && !isEmpty(set)) await this.#send({ type: "dossier", actor: key, set });
    if (this.#view.dossiers[key]) await base.setFlag(ID, "key", key);
  }

  /** @param {Rulebook} rulebook */
  async #showTable(rulebook) {
    const view = this.#view;
    // While dice are in the air the shown view is behind, and a token's bar would give the result away.
    if (view.seq !== this.#shown.view?.seq || this.#signal.aborted) return;
    await Promise.all(Array.from(figuresOf(view).values(), (figure) => this.#show(figure, view, rulebook)));
    const newest = this.#direct.entries.at(-1);
    if (newest?.seq !== view.seq || newest.role !== "play") return;
    // An actor that the GM has deleted stays deleted, until they set the stage.
    const wasSeen = (/** @type {string} */ key) => key in this.#seen || castId(key) in this.#seen;
    await bringOn(
      view,
      rulebook,
      (key, { actor, hidden }) => !hidden && !wasSeen(key) && !game.actors.has(actor ?? ""),
    );
  }

  /**
   * @param {Figure} figure
   * @param {View} view
   * @param {Rulebook} rulebook
   */
  async #show(figure, view, rulebook) {
    const [character, last] = [characterOf(view, figure.key), this.#seen[figure.id]];
    if (!character || !last) return;
    const { facts } = last;
    // An edit that the table has not heard of yet must not be written over.
    const held = this.#isHeld(figure.key);
    const unheard = Object.keys(differences(factsOf(figure, rulebook, last), facts));
    if (unheard.some((name) => !(held && name === figure.absence))) return;
    try {
      await mirror(figure, character, view, rulebook);
      const moved = factsOf(figure, rulebook, last)[figure.absence] !== facts[figure.absence];
      if (figure.side === "enemy" && !moved) await hide(figure, character.hidden);
    } catch (error) {
      const still = figuresOf(view).get(figure.key);
      if (still?.tokens.length === figure.tokens.length) throw error; // or else it was deleted meanwhile
      return;
    }
    const now = factsOf(figure, rulebook, { ...last, facts: { ...facts, owner: character.owner } });
    const unlike = differences(now, character);
    for (const name of Object.keys(now)) if (!(name in unlike)) facts[name] = now[name];
  }

  /**
   * @param {Command} command
   * @param {string} [name] Whom it is about.
   * @returns {Promise<string|void>} The code of its refusal.
   */
  async #send(command, name = t("foundry.stage.theMap")) {
    if (this.#signal.aborted) throw new Refusal("unreachable", t("foundry.down.bridge"));
    try {
      await this.#direct.play(housekeeping(command));
    } catch (error) {
      if (!(error instanceof Refusal) || error.code === "unreachable") throw error;
      if (error.code !== "decisive") notify("warn", t("foundry.stage.refused", { name, message: error.message }));
      return error.code;
    }
  }
}
