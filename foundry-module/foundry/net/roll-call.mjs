/** @import {Json} from "../../common-ui/types.mjs" */
/** @import {Channel, Sender} from "./channel.mjs" */

/**
 * @typedef {object} Tab
 * @property {string} user
 * @property {string} tab
 * @property {number|null} live Since when it has had the table from a bridge of its own.
 * @property {number} missed Calls that it has not answered.
 */

const CALL_MS = 2000;
const MOST_MISSED = 3;
const FIRST_ANSWERS_MS = 400;

/**
 * Finds the one GM tab that relays and writes to the world.
 * Tabs answer calls instead of sending heartbeats, because browsers slow the timers of a tab in the background.
 * Emits `change`.
 */
export class RollCall extends EventTarget {
  /** @type {Tab|null} The GM tab that has had a live bridge for longest. */
  leader = null;

  /** False until the others have had time to answer the first call. */
  settled = false;
  /** Whether there is no leader only because a live tab stopped answering, as one does to load a large scene. */
  stalled = false;
  #channel;
  /** @type {Tab} */
  #self;
  /** @type {Map<string, Tab>} */
  #others = new Map();
  #outcome = "";

  /** @param {Channel} channel */
  constructor(channel) {
    super();
    this.#channel = channel;
    this.#self = { user: game.user.id, tab: channel.tab, live: null, missed: 0 };
    channel.on(
      "call",
      (_, { user, tab }) => void (this.#self.live && channel.send("here", this.#self, [user.id], tab)),
    );
    channel.on("here", (message, sender) => this.#note(message, sender));

    Hooks.on("userConnected", (user, connected) => void (connected || this.#forget((other) => other.user === user.id)));
    window.addEventListener("pagehide", () => this.announce(false));
    this.#call();
    setInterval(() => this.#call(), CALL_MS);
    setTimeout(() => {
      this.settled = true;
      this.#elect();
    }, FIRST_ANSWERS_MS);
  }

  get leads() {
    return this.leader?.tab === this.#self.tab;
  }

  /** @param {boolean} live Whether this tab has the table from a bridge of its own. Each `true` starts a new term. */
  announce(live) {
    if (!live && this.#self.live === null) return;
    // Clocks differ, so a newcomer makes sure of coming last.
    const terms = Array.from(this.#others.values(), (other) => (other.live ?? 0) + 1);
    this.#self.live = live ? Math.max(Date.now(), ...terms) : null;
    this.#channel.send("here", this.#self, everyone());
    this.#elect();
  }

  #call() {
    const asked = game.users.filter((user) => user.isGM).map((user) => user.id);
    this.#channel.send("call", {}, asked);
    for (const other of this.#others.values()) other.missed++;
    this.#elect();
  }

  /**
   * @param {Json} message
   * @param {Sender} sender
   */
  #note({ live }, { user, tab }) {
    if (!user.isGM) return;
    this.#others.set(tab, { user: user.id, tab, live, missed: 0 });
    this.#elect();
  }

  /** @param {(other: Tab) => boolean} gone */
  #forget(gone) {
    for (const other of this.#others.values()) if (gone(other)) this.#others.delete(other.tab);
    this.#elect();
  }

  #elect() {
    const live = [...this.#others.values(), ...(this.settled ? [this.#self] : [])].filter((tab) => tab.live);
    const [leader = null] = live
      .filter((tab) => tab.missed <= MOST_MISSED)
      .sort((a, b) => Number(a.live) - Number(b.live) || (a.tab < b.tab ? -1 : 1));
    this.leader = leader && { ...leader };
    this.stalled = !leader && live.length > 0;

    // Without a leader, whether any GM is present decides what players are told.
    const outcome = JSON.stringify([leader?.tab, leader?.live, this.settled, this.stalled, !game.users.activeGM]);
    if (outcome === this.#outcome) return;
    this.#outcome = outcome;
    this.dispatchEvent(new Event("change"));
  }
}

function everyone() {
  return game.users.contents.map((user) => user.id);
}
