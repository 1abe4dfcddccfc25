// The wire format, as schemas/views.json defines it.

/** @typedef {Record<string, any>} Json */
/** @typedef {{type: string} & Json} Command */

/**
 * @typedef {object} Input
 * @property {string} name A dotted name fills a nested field.
 * @property {"text"|"words"|"number"|"flag"|"choice"|"choices"|"faces"|"spy"|"spies"|"enemy"|"enemies"} kind
 * @property {string} label
 * @property {boolean} [required]
 * @property {any[]} [options]
 * @property {string[]} [labels]
 * @property {any} [default]
 * @property {number} [min]
 * @property {number} [max]
 * @property {boolean} [nullable]
 * @property {boolean} [secret]
 */

/**
 * @typedef {object} Action
 * @property {string} label
 * @property {Command} command
 * @property {Input[]} inputs
 * @property {"turn"|"answer"|"extra"|"scene"|"setup"|"mission"|"history"} group
 * @property {string} [actor]
 * @property {string} [cost]
 * @property {string} [warning]
 * @property {boolean} [odds]
 */

/** @typedef {{name: string, hp: number, max_hp: number, defeated: boolean} & Json} Character */
/** @typedef {{kind: string, awaiting: string|null, prompt: string, action: string} & Json} Pending */

/**
 * @typedef {object} CommonView
 * @property {number} seq
 * @property {string} id
 * @property {string} name
 * @property {string} game
 * @property {string|null} player
 * @property {number} session
 * @property {Record<string, Character>} spies
 * @property {Record<string, Character>} enemies
 * @property {Pending|null} pending
 * @property {boolean} fight
 * @property {string[]} later
 * @property {Json} house_rules
 * @property {Action[]} actions
 */
/** @typedef {CommonView & Json} View */

/**
 * @typedef {object} Die
 * @property {string} name
 * @property {number} sides
 * @property {number} face
 * @property {number} [value]
 * @property {boolean} [dropped]
 * @property {boolean} [exploded]
 * @property {"spy"|"director"} [side]
 */

/** @typedef {{id: string, kind: string, text: string, action: string, rolls?: Die[], secret?: true} & Json} GameEvent */

/**
 * @typedef {object} Entry
 * @property {number} seq
 * @property {number} time
 * @property {string|null} by
 * @property {"play"|"undo"|"redo"} role
 * @property {GameEvent[]} events
 * @property {boolean} struck
 * @property {number[]} strikes
 * @property {number[]} restores
 * @property {boolean} retells Whether it plays earlier actions again, for a correction.
 * @property {Command} [command] GM only.
 */

/**
 * @typedef {object} Line
 * @property {string} id
 * @property {number} seq
 * @property {string} action
 * @property {string} speaker
 * @property {string|null} enemy Null for the narrator.
 * @property {string} text
 * @property {"llm"|"stock"|"gm"} source
 * @property {string} [cue]
 * @property {string} [event] The one that it speaks of.
 * @property {boolean} [retired] What it speaks of no longer stands.
 * @property {string|null} [spy]
 * @property {string} [replaces] The line whose place it takes.
 * @property {{speaker: string, text: string}} [answers] What a player said to earn it.
 */

/** @typedef {{seq: number, events: GameEvent[], view: View}} Result */

export {};
