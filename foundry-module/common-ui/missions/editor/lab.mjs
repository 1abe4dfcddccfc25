import { Refusal } from "../../link.mjs";
import { pruned } from "../manuscript.mjs";

/** @import {Json} from "../../types.mjs" */
/** @import {Desk} from "./desk.mjs" */

const SETTLE_MS = 120;
const RETRY_MS = 2000;

/** Keeps each scene's danger up to date: the open scene first, a rough figure for all, and then sharper ones. */
export class Lab {
  /** @type {WeakMap<Json, Json>} A scene's danger, or the `trouble` with it. */
  dangers = new WeakMap();
  /** @type {WeakSet<Json>} */
  #current = new WeakSet();
  #working = false;
  #proposing = 0;
  #timer = 0;
  #desk;

  /** @param {Desk} desk */
  constructor(desk) {
    this.#desk = desk;
    desk.on("edit", (words) => words || this.rethink());
    this.rethink();
  }

  /** Any scene may have changed. The bridge remembers those that have not. */
  rethink() {
    this.#current = new WeakSet();
    clearTimeout(this.#timer);
    if (this.#desk.game.bots) this.#timer = window.setTimeout(() => this.#work(), SETTLE_MS);
    this.#desk.emit("danger");
  }

  /** @param {Json} scene */
  isStale(scene) {
    return !this.#current.has(scene);
  }

  /**
   * @param {"danger"|"easier"|"harder"|"tables"} what
   * @param {Json} scene
   */
  ask(what, scene) {
    const { link, mission, scenes, party } = this.#desk;
    const body = { mission: pruned(mission), scene: scenes.indexOf(scene) + 1, party: party || undefined };
    return link.request("POST", `/api/mission-lab/${what}`, body);
  }

  /**
   * The GM is waiting for these, so the bots sharpen no figure meanwhile.
   * @param {"easier"|"harder"} way
   * @param {Json} scene
   */
  propose(way, scene) {
    this.#proposing++;
    return this.ask(way, scene).finally(() => {
      this.#proposing--;
      this.#work();
    });
  }

  async #work() {
    if (this.#working) return;
    this.#working = true;
    for (let scene; !this.#desk.signal.aborted && (scene = this.#next());) {
      const current = this.#current;
      const danger = await this.ask("danger", scene).catch((error) => {
        if (!(error instanceof Refusal)) throw error;
        if (error.code === "unreachable") this.#timer = window.setTimeout(() => this.rethink(), RETRY_MS);
        return { trouble: error.message, settled: true };
      });
      this.dangers.set(scene, danger);
      current.add(scene);
      this.#desk.emit("danger");
    }
    this.#working = false;
  }

  #next() {
    const { scenes, scene: open } = this.#desk;
    const inOrder = scenes.toSorted((a, b) => Number(b === open) - Number(a === open));
    const rough = this.#proposing ? undefined : inOrder.find((scene) => !this.dangers.get(scene)?.settled);
    return inOrder.find((scene) => this.isStale(scene)) ?? rough;
  }
}
