import { Refusal } from "../../common-ui/link.mjs";
import { t } from "../../common-ui/text.mjs";
import { connection } from "../connection.mjs";
import { afterHooks, inTurn } from "../hooks.mjs";
import { housekeeping } from "../housekeeping.mjs";
import { notify } from "../plain.mjs";
import { recall, remember } from "../settings.mjs";
import { castMissing } from "./casting.mjs";
import { differences, factsOf, joinCommand, pick } from "./facts.mjs";
import { characterOf, figuresOf, keyOfToken } from "./figures.mjs";
import { isEmpty, mirror } from "./mirror.mjs";
import { SIDES } from "./model.mjs";

/** @import {Seat} from "../../common-ui/seat.mjs" */
/** @import {Command, Json, View} from "../../common-ui/types.mjs" */
/** @import {Rulebook} from "../connection.mjs" */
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
export class Stage {
  #direct;
  #shown;
  #signal;
  /** @type {Record<string, Json>} */
  #seen;

  /**
   * @param {{direct: Seat, shown: Seat}} seats
   * @param {AbortSignal} signal
   */
  constructor({ direct, shown }, signal) {
    this.#direct = direct;
    this.#shown = shown;
    this.#signal = signal;
    this.#seen = recall("staged", direct.table) ?? {};
    const reconcile = inTurn(() => this.#reconcile(), RELAY_FIRST_MS);
    const dropped = Hooks.on("createToken", (token) => this.#welcome(keyOfToken(token)));
    signal.addEventListener("abort", () => Hooks.off("createToken", dropped));
    afterHooks([...FIGURE_CHANGES, ...WORLD_CHANGES], reconcile, signal);
    for (const seat of [direct, shown]) for (const type of ["view", "entry"]) seat.on(type, reconcile, signal);
    reconcile();
  }

  /**
   * Dropping a token asks for a seat, even for someone who has left the table before.
   * @param {string} key
   */
  #welcome(key) {
    if (!characterOf(this.#direct.view, key)) delete this.#seen[key];
  }

  async #reconcile() {
    const { rulebook } = connection;
    const { view } = this.#direct;
    if (this.#signal.aborted || !rulebook || !view) return;
    try {
      await this.#tellTable(figuresOf(view), rulebook);
      await this.#showTable(rulebook);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error; // the bridge has gone; its return starts a new pass
    } finally {
      if (!this.#signal.aborted) await remember("staged", view.id, this.#seen);
    }
  }

  /**
   * @param {Map<string, Figure>} figures
   * @param {Rulebook} rulebook
   */
  async #tellTable(figures, rulebook) {
    for (const key of Object.keys(this.#seen).filter((key) => !figures.has(key))) {
      if (characterOf(this.#direct.view, key)) await this.#send({ type: "remove", target: key });
      delete this.#seen[key];
    }
    // Leavers first, so that a new scene's enemies do not walk into the old scene's fight.
    const inOrder = [...figures.values()].sort((a, b) => Number(a.inSight) - Number(b.inSight));
    for (const figure of inOrder) await this.#tellOf(figure, rulebook);
  }

  /**
   * @param {Figure} figure
   * @param {Rulebook} rulebook
   */
  async #tellOf(figure, rulebook) {
    const { key } = figure;
    const character = characterOf(this.#direct.view, key);
    const seen = this.#seen[key];
    // A later scene may bring a namesake, who must not inherit what happened to these tokens meanwhile.
    if (!character && seen && figure.isCast) this.#seen[key] = factsOf(figure, rulebook);
    if (!character && (seen || !figure.placed.length)) return;
    const facts = factsOf(figure, rulebook, seen);
    if (character) {
      // A character who was at the table first keeps its own name and looks.
      const fresh = seen ? differences(facts, seen) : pick(facts, [figure.absence, character.owner ? "" : "owner"]);
      const set = differences(fresh, character);
      if (!isEmpty(set)) await this.#send({ type: "override", target: key, set }, figure.name);
    } else {
      const command = joinCommand(figure, rulebook);
      if (command) await this.#send(command, figure.name);
    }
    this.#seen[key] = facts;
  }

  /** @param {Rulebook} rulebook */
  async #showTable(rulebook) {
    const { view, entries } = this.#direct;
    // While dice are in the air the shown view is behind, and a token's bar would give the result away.
    if (!view || view.seq !== this.#shown.view?.seq || this.#signal.aborted) return;
    const figures = figuresOf(view);
    await Promise.all(Array.from(figures.values(), (figure) => this.#show(figure, view, rulebook)));
    const newest = entries.at(-1);
    if (newest?.seq === view.seq && newest.role === "play") await castMissing(view, figures);
  }

  /**
   * @param {Figure} figure
   * @param {View} view
   * @param {Rulebook} rulebook
   */
  async #show(figure, view, rulebook) {
    const character = view[SIDES[figure.side]][figure.key];
    const seen = this.#seen[figure.key];
    // An edit that the table has not heard of yet must not be written over.
    if (!character || !seen || !isEmpty(differences(factsOf(figure, rulebook, seen), seen))) return;
    await mirror(figure, character, view, rulebook).catch((error) => {
      if (figuresOf(view).has(figure.key)) reportError(error); // or else it was deleted meanwhile
    });
    const now = factsOf(figure, rulebook, { ...seen, owner: character.owner });
    const unlike = differences(now, character);
    Object.assign(
      seen,
      pick(
        now,
        Object.keys(now).filter((name) => !(name in unlike)),
      ),
    );
  }

  /**
   * @param {Command} command
   * @param {string} [name] Whom it is about.
   */
  async #send(command, name = "") {
    if (this.#signal.aborted) throw new Refusal("unreachable", t("foundry.down.bridge"));
    try {
      await this.#direct.play(housekeeping(command));
    } catch (error) {
      if (!(error instanceof Refusal) || error.code === "unreachable") throw error;
      notify("warn", t("foundry.stage.refused", { name, message: error.message }));
    }
  }
}
