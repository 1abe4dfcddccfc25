import { loadGame } from "../common-ui/game.mjs";
import { BridgeLink } from "../common-ui/link.mjs";
import { Seat } from "../common-ui/seat.mjs";
import { inTurn } from "./hooks.mjs";
import { Channel } from "./net/channel.mjs";
import { Relay } from "./net/relay.mjs";
import { RelayedLink } from "./net/relayed-link.mjs";
import { RollCall } from "./net/roll-call.mjs";
import { SuspenseLink } from "./net/suspense-link.mjs";
import { SwitchedLink } from "./net/switched-link.mjs";
import { ID } from "./settings.mjs";

/** @import {Input, View} from "../common-ui/types.mjs" */

/**
 * What the bridge says of the table's game.
 * @typedef {object} Rulebook
 * @property {string} title
 * @property {Record<string, Input[]>} sheets
 * @property {Record<string, {fields: string[], required: string[]}>} joining
 * @property {string[]} secrets
 */

/** @typedef {(seat: Seat, signal: AbortSignal) => void} SeatJob */
/** @typedef {(seats: {direct: Seat, shown: Seat}, signal: AbortSignal) => void} LeaderJob */

/** This tab's place at the world's table. Emits `play` when the table or the aim changes, and else `change`. */
class Connection extends EventTarget {
  /** @type {Seat|null} What the interface shows: by whichever way is open, and only once the dice have landed. */
  seat = null;
  /** @type {Seat|null} Straight to a bridge that this browser is paired with. */
  direct = null;
  /** @type {Rulebook|null} Once this is here, so is the game's own interface. */
  rulebook = null;
  /** @type {{channel: Channel, rollCall: RollCall, relay: Relay, relayed: RelayedLink}|null} */
  network = null;
  /** @type {SeatJob} */
  #seatJob = () => {};
  /** @type {LeaderJob} */
  #leaderJob = () => {};
  #sitting = new AbortController();
  /** @type {AbortController|null} */
  #term = null;
  #live = false;

  get pairing() {
    return game.user.isGM ? BridgeLink.parse(game.settings.get(ID, "pairing")) : null;
  }

  get bridge() {
    const { pairing } = this;
    return pairing && new BridgeLink(pairing.url, pairing.token);
  }

  /**
   * @param {SeatJob} seatJob Runs on every tab, for each table that the world sits down at.
   * @param {LeaderJob} leaderJob Runs on one GM tab in all the world, for as long as it leads.
   */
  start(seatJob, leaderJob) {
    this.#seatJob = seatJob;
    this.#leaderJob = leaderJob;
    const channel = new Channel();
    const rollCall = new RollCall(channel);
    this.network = { channel, rollCall, relay: new Relay(channel), relayed: new RelayedLink(channel, rollCall) };
    rollCall.addEventListener("change", () => this.changed());
    // What we sent while our socket was down is lost, so everyone starts afresh with us.
    game.socket.on("connect", () => this.#live && rollCall.announce(true));
    this.reconnect();
  }

  reconnect() {
    if (!this.network) return;
    this.#sitting.abort();
    this.#sitting = new AbortController();
    this.seat?.leave();
    this.direct?.leave();
    this.seat = this.direct = this.rulebook = null;
    this.#setLive(null);
    const table = game.settings.get(ID, "table");
    if (table) this.#sit(table, this.network.relayed, this.#sitting.signal);
    this.changed();
  }

  /** @returns {Promise<View>} Once the table and its game are here. */
  async seated() {
    while (!(this.rulebook && this.seat?.view)) {
      await new Promise((resolve) => this.addEventListener("change", resolve, { once: true }));
    }
    return this.seat.view;
  }

  changed() {
    this.#lead();
    this.dispatchEvent(new Event("change"));
  }

  /**
   * @param {string} table
   * @param {RelayedLink} relayed
   * @param {AbortSignal} signal
   */
  #sit(table, relayed, signal) {
    const { bridge } = this;
    const link = new SwitchedLink(bridge ?? relayed);
    const seat = (this.seat = new Seat(new SuspenseLink(link), table));
    seat.on("hello", () => this.#greeted(seat), signal);
    seat.on("down", () => this.changed(), signal);
    const played = inTurn(async () => this.dispatchEvent(new Event("play")));
    for (const type of ["view", "entry", "aim"]) seat.on(type, played, signal);
    this.#seatJob(seat, signal);
    if (!bridge) return;
    this.direct = new Seat(bridge, table);
    this.direct.on("hello", () => this.#setLive({ bridge, table }), signal);
    this.direct.on("down", () => this.#setLive(null), signal);
    const choose = () => link.use(this.direct?.down && this.network?.rollCall.leader ? relayed : bridge);
    this.addEventListener("change", choose, { signal });
  }

  /** @param {Seat} seat */
  async #greeted(seat) {
    this.changed();
    const reply = await seat.attempt(seat.link.request("GET", "/api/games"));
    if (!reply || !seat.view) return;
    await loadGame(seat.view.game);
    if (seat !== this.seat) return;
    this.rulebook = reply.games[seat.view.game];
    this.changed();
  }

  /** @param {{bridge: BridgeLink, table: string}|null} serving */
  #setLive(serving) {
    if (this.#live !== Boolean(serving)) {
      this.#live = Boolean(serving);
      this.network?.relay.serve(serving);
      this.network?.rollCall.announce(this.#live);
    }
    this.changed();
  }

  #lead() {
    const { direct, seat: shown } = this;
    if (!(direct && shown && this.rulebook && this.network?.rollCall.leads)) {
      this.#term?.abort();
      this.#term = null;
    } else if (!this.#term) {
      this.#term = new AbortController();
      this.#leaderJob({ direct, shown }, this.#term.signal);
    }
  }
}

export const connection = new Connection();
