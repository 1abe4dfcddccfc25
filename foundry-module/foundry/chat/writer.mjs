import { t } from "../../common-ui/text.mjs";
import { figuresOf } from "../actors/figures.mjs";
import { isHousekeeping } from "../housekeeping.mjs";
import { guard } from "../integration.mjs";
import { plain } from "../plain.mjs";
import { ID, recall, remember } from "../settings.mjs";
import { stableId } from "../stable-id.mjs";
import { inPublic } from "../versions.mjs";
import { cardOf } from "./cards.mjs";
import { rollsOf } from "./dice.mjs";

/** @import {Seat} from "../../common-ui/seat.mjs" */
/** @import {Entry, Line} from "../../common-ui/types.mjs" */
/** @import {Card, CardPart} from "./cards.mjs" */

// The canvas already shows these.
const UNREMARKABLE = new Set(["spy_joins", "enemy_appears", "leaves", "override"]);
const MOST_MISSED = 1000;
const MOST_LATE_CARDS = 60;
const QUIET_MS = 3000; // longer than a line takes, so that a noted entry's line is posted too

/** Writes the table's play into chat. Message ids follow from the entry, so writing anything twice is harmless. */
export class ChatWriter {
  #seat;
  #signal;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #seq = 0;
  #noting = 0;
  /** @type {Line[]} */
  #unquoted = [];

  /**
   * @param {{direct: Seat, shown: Seat}} seats
   * @param {AbortSignal} signal
   */
  constructor({ direct, shown }, signal) {
    this.#seat = direct;
    this.#signal = signal;
    direct.on("hello", () => this.#then(() => this.#catchUp()), signal);
    direct.on("entry", ({ entry }) => this.#then(() => this.#enter(entry, true)), signal);
    // Lines come by the shown seat, so that they wait for the dice.
    const hear = (/** @type {{line: Line}} */ { line }) => {
      this.#unquoted.push(line);
      this.#then(() => this.#quoteDue());
    };
    shown.on("line", hear, signal);
    shown.on("retired", () => this.#then(() => this.#retire(shown.lines)), signal);
    this.#then(() => this.#catchUp());
  }

  /** @param {() => Promise<unknown>} work */
  #then(work) {
    this.#queue = this.#queue.then(() => this.#signal.aborted || work()).catch(reportError);
  }

  /** Post what was played while no tab was writing. Cards that the GM has cleared away stay away. */
  async #catchUp() {
    const { table, view, lines } = this.#seat;
    const latest = view?.seq ?? 0;
    const posted = Math.min(recall("posted", table)?.seq ?? latest, latest);
    this.#seq = Math.min(Math.max(this.#seq, posted), latest); // the bridge may be back from a backup
    await remember("posted", table, { seq: posted });
    await this.#retire(lines);
    if (posted === latest) return;
    const path = `/log?before=${latest + 1}&limit=${Math.min(latest - posted, MOST_MISSED)}`;
    /** @type {Entry[]} */
    const missed = (await this.#seat.attempt(this.#seat.request("GET", path)))?.entries ?? [];
    for (const entry of missed.slice(0, -MOST_LATE_CARDS)) await this.#strike(entry);
    for (const entry of missed.slice(-MOST_LATE_CARDS)) {
      await this.#enter(entry, entry.seq === latest);
      for (const line of lines) if (line.seq === entry.seq) await this.#quote(line);
    }
  }

  /**
   * @param {Entry} entry
   * @param {boolean} fresh Whether its dice are still worth watching.
   */
  async #enter(entry, fresh) {
    await this.#strike(entry);
    const { seq, time, struck, retells } = entry;
    const open = entry.role === "play" ? entry.events.filter((event) => !event.secret) : [];
    const told = isHousekeeping(entry) ? open.filter((event) => !UNREMARKABLE.has(event.kind)) : open;
    for (const [action, events] of Map.groupBy(told, (event) => event.action)) {
      await this.#add(action, { seq, time, struck, retells, events }, fresh);
    }
    this.#seq = Math.max(this.#seq, seq);
    clearTimeout(this.#noting);
    const note = () => remember("posted", this.#seat.table, { seq: this.#seq });
    this.#noting = window.setTimeout(() => this.#then(note), QUIET_MS);
    await this.#quoteDue();
  }

  /** A line can overtake its entry, but goes under its card. */
  async #quoteDue() {
    const due = this.#unquoted.filter(({ seq }) => seq <= this.#seq);
    this.#unquoted = this.#unquoted.filter((line) => !due.includes(line));
    for (const line of due) await this.#quote(line);
  }

  /** @param {Entry} entry */
  async #strike(entry) {
    const { strikes, restores } = entry;
    if (!strikes.length && !restores.length) return;
    const isStruck = new Map([...strikes, ...restores].map((seq, place) => [seq, place < strikes.length]));
    const updates = game.messages.contents.flatMap((message) => {
      const card = cardOf(message);
      if (card?.table !== this.#seat.table || card.parts[0].line) return [];
      const parts = card.parts.map((part) => ({ ...part, struck: isStruck.get(part.seq) ?? part.struck }));
      if (parts.every((part, place) => part.struck === card.parts[place].struck)) return [];
      return [{ _id: message.id, ...contentsOf({ ...card, parts }) }];
    });
    if (updates.length) await foundry.documents.ChatMessage.implementation.updateDocuments(updates);
  }

  /** @param {Line[]} lines */
  async #retire(lines) {
    const updates = lines.flatMap(({ id, retired = false }) => {
      const _id = stableId(this.#seat.table, "line", id);
      const card = cardOf(game.messages.get(_id));
      if (!card || card.parts[0].struck === retired) return [];
      return [{ _id, ...contentsOf({ ...card, parts: [{ ...card.parts[0], struck: retired }] }) }];
    });
    if (updates.length) await foundry.documents.ChatMessage.implementation.updateDocuments(updates);
  }

  /**
   * @param {string} action
   * @param {CardPart} part
   * @param {boolean} fresh
   */
  async #add(action, part, fresh) {
    const { table, view } = this.#seat;
    const isOurs = (/** @type {Card|undefined} */ card) =>
      card?.table === table && card.action === action && !card.parts[0].line;
    const latest = game.messages.contents.findLast((message) => isOurs(cardOf(message)));
    const parts = cardOf(latest)?.parts ?? [];
    if (parts.some(({ seq, time }) => seq === part.seq && time === part.time)) return;
    // After a restore from a backup, chat holds play that the bridge no longer knows of, under the same numbers.
    const earlier = parts.filter(({ seq }) => seq < part.seq);
    const rolls = (fresh && guard("dice", rollsOf)(withNewDice(part, earlier))) || [];
    const spy = part.events.find((event) => event.rolls)?.spy;
    const contents = contentsOf({ ...this.#card(action, [...earlier, part]), player: view?.spies[spy]?.owner ?? "" });
    if (latest && earlier.length) {
      await latest.update({ ...contents, ...(rolls.length ? { rolls: [...latest.rolls, ...rolls] } : {}) });
      return;
    }
    const id = stableId(table, "action", action, String(part.time));
    const { scene, token, actor } = this.#speakerFor(spy);
    const speaker = { scene, token, actor, alias: view?.spies[spy]?.name ?? t("foundry.name") };
    if (!(await ownMessage(id))) await post(id, { ...contents, rolls, speaker });
  }

  /** @param {Line} line */
  async #quote({ id, seq, cue, action, speaker, text, enemy, answers, replaces, retired = false }) {
    if (cue === "echo") return; // the narrator reading out a card
    const [own, replaced] = [id, replaces ?? ""].map((line) => stableId(this.#seat.table, "line", line));
    await game.messages.get(replaced)?.delete();
    if (await ownMessage(own)) return;
    const line = { speaker, text, enemy, answers };
    const part = { seq: action ? seq : 0, time: 0, struck: retired, retells: false, events: [], line };
    const { picture, ...who } = this.#speakerFor(enemy);
    await post(own, { ...contentsOf({ ...this.#card(action, [part]), picture }), speaker: { ...who, alias: speaker } });
  }

  /**
   * @param {string} action
   * @param {CardPart[]} parts
   * @returns {Card}
   */
  #card(action, parts) {
    return { table: this.#seat.table, game: this.#seat.view?.game ?? "", action, parts };
  }

  /** @param {string|null|undefined} key */
  #speakerFor(key) {
    const { view } = this.#seat;
    const figure = key && view ? guard("staging", figuresOf)(view)?.get(key) : undefined;
    const token = figure?.placed[0];
    const picture = token?.texture.src ?? figure?.actor.img ?? undefined;
    return { scene: token?.parent?.id, token: token?.id, actor: figure?.base.id, picture };
  }
}

/**
 * The plain content is for exports, and for a world that has dropped the module.
 * @param {Card} card
 */
function contentsOf(card) {
  const paragraphs = card.parts.map(({ struck, events, line }) => {
    const text = plain(line?.text ?? events.map((event) => event.text).join(" "));
    return struck ? `<p><s>${text}</s></p>` : `<p>${text}</p>`;
  });
  return { author: game.user.id, content: paragraphs.join(""), flags: { [ID]: { card } } };
}

/**
 * Anyone can work out the next id. A player's message that took it goes, or the GM would come to sign it.
 * @param {string} id
 */
async function ownMessage(id) {
  const message = game.messages.get(id);
  if (cardOf(message)) return message;
  await message?.delete();
}

/**
 * @param {string} id
 * @param {ChatMessage.CreateData} data
 */
async function post(id, data) {
  await foundry.documents.ChatMessage.implementation.create({ ...data, _id: id }, { keepId: true, ...inPublic() });
}

/**
 * A changed result tells its events again, mostly with the dice that the table has already watched.
 * @param {CardPart} part
 * @param {CardPart[]} earlier
 */
function withNewDice({ events }, earlier) {
  const faces = (/** @type {CardPart["events"][number]} */ { rolls = [] }) =>
    JSON.stringify(rolls.map(({ name, face }) => [name, face]));
  const watched = new Set(earlier.filter((part) => part.struck).flatMap((part) => part.events.map(faces)));
  return events.filter((event) => !watched.has(faces(event)));
}
