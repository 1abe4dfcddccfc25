import { SeatedElement } from "./seated-element.mjs";

/** @import {Child} from "./dom.mjs" */
/** @import {Shape} from "./pieces.mjs" */
/** @import {Seat} from "./seat.mjs" */
/** @import {Action, Character, GameEvent, Json, View} from "./types.mjs" */

/** @typedef {"spies"|"enemies"} Side */
/** @typedef {{field: string, label: string, value: number, max: number, shape?: Shape}} Meter */
/** @typedef {{label: string, prefers: string, values: Json}} Rollable Fills a turn, by choice one with that in its command. */
/** @typedef {{title: string, rows: {label: string, text: string, rolls?: Rollable[]}[]}} Section */

/**
 * What a game adds to the shared elements: the default export of `games/<game>/index.mjs`. All of it is optional.
 * @typedef {object} GameUI
 * @property {(character: Character, side: Side) => Meter[]} [meters] HP first. Pips on the roster, bars on a token.
 * @property {boolean} [spiesAreCreatures] For their portraits.
 * @property {(character: Character, side: Side, view: View) => Section[]} [record] Their character sheet. No secret.
 * @property {Record<string, string>} [conditions] The usual ones, each with the name of one of Foundry's icons.
 * @property {(spy: Character) => Child} [spy] Under the meters. Redrawn only when the spy changes.
 * @property {(enemy: Character) => Child} [enemy] The same for an enemy. Never a secret: the screen may be shared.
 * @property {(character: Character) => boolean} [spent] Whether they have had their turn.
 * @property {(view: View) => {side: Side|null, text: string}} [headline] Whose turn it is.
 * @property {(view: View) => Child} [status] What the table keeps in sight, beside the headline.
 * @property {(event: GameEvent) => boolean|undefined} [endsGo] Without a turn order, for an event that settles a roll:
 *   whether that was its spy's go.
 * @property {(spy: Character) => string[]} [facing] Whom they are fighting. When that changes, their aim follows.
 * @property {(character: Character) => boolean} [due] Whether they have been called on, and so should act next.
 * @property {(seat: Seat, turns: Action[], options: {targets: string[], realDice: boolean, compact: boolean}) => HTMLElement|undefined} [turn]
 *   In place of the plain form for one actor's turn.
 * @property {(seat: Seat, answers: Action[], options: {realDice: boolean}) => Child} [question] Under its prompt.
 * @property {(answer: Action) => boolean} [drawsAnswer] Answers and extras that `question` draws itself.
 * @property {Record<string, (seat: Seat, action: Action, done: () => void) => HTMLElement>} [forms] By command type.
 * @property {(seat: Seat, spy: string, done: () => void) => HTMLElement} [rebuild] The form that made a spy, reopened.
 * @property {(view: View) => Child} [panel] For the GM's eyes, in the GM panel.
 */

/** @type {Map<string, GameUI>} */
const games = new Map();

/**
 * @param {string} name
 * @returns {Promise<GameUI>}
 */
export async function loadGame(name) {
  if (!games.has(name)) games.set(name, (await import(`./games/${name}/index.mjs`)).default);
  return gameOf({ game: name });
}

/**
 * @param {{game: string}|null|undefined} view
 * @returns {GameUI} Empty until `loadGame` has finished.
 */
export function gameOf(view) {
  return (view && games.get(view.game)) ?? {};
}

/** An element that draws the latest view, once its game is loaded. */
export class GameElement extends SeatedElement {
  /** The seat's events that call for a redraw. */
  redrawOn = ["view"];
  #asked = 0;

  connectedCallback() {
    super.connectedCallback();
    for (const type of this.redrawOn) this.on(type, () => this.redraw());
    this.redraw();
  }

  /** Several calls in a row draw once. */
  async redraw() {
    const { view } = this.seat;
    if (!view) return;
    const asked = ++this.#asked;
    const game = await loadGame(view.game);
    if (asked === this.#asked && this.isConnected) this.draw(view, game);
  }

  /** @type {(view: View, game: GameUI) => void} */
  draw() {}
}
