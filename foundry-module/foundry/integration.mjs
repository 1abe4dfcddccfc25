// Whatever play can do without starts and fails alone. Each file in integrations/ is an entry of the manifest's
// `esmodules`, so the browser loads it apart from the others, and not even a broken import takes another down.

import { ID } from "./settings.mjs";

/** @import {LeaderJob, SeatJob} from "./connection.mjs" */

/**
 * @typedef {object} Integration
 * @property {{[Name in Hooks.HookName]?: Hooks.Function<Name>}} [hooks] Foundry's, `init` and `ready` among them.
 * @property {SeatJob} [seat]
 * @property {LeaderJob} [leader]
 */

/** @type {Map<string, Integration>} */
export const integrations = new Map();
/** @type {Map<string, unknown>} The first error of each integration that has failed. */
export const failures = new Map();
/** Emits `failure`. */
export const health = new EventTarget();

/**
 * @param {string} name Its file's.
 * @param {Integration} integration
 */
export function integrate(name, { hooks = {}, seat, leader }) {
  for (const [hook, handler] of Object.entries(hooks)) {
    Hooks.on(/** @type {"init"} */ (hook), guard(name, /** @type {() => void} */ (handler)));
  }
  integrations.set(name, { seat: seat && guard(name, seat), leader: leader && guard(name, leader) });
}

/**
 * For an integration's later callbacks.
 * @template {unknown[]} Given
 * @template Result
 * @param {string} name
 * @param {(...given: Given) => Result} work
 * @returns {(...given: Given) => Result|undefined} The same, but what it throws or rejects with is noted instead.
 */
export function guard(name, work) {
  return (...given) => {
    try {
      const result = work(...given);
      return result instanceof Promise ? /** @type {Result} */ (result.catch((error) => fail(name, error))) : result;
    } catch (error) {
      fail(name, error);
    }
  };
}

/**
 * @param {string} name
 * @param {unknown} error
 */
function fail(name, error) {
  reportError(error);
  if (failures.has(name)) return;
  failures.set(name, error);
  health.dispatchEvent(new Event("failure"));
}

/** An integration whose file did not load has not said so. Importing it again gives its error. */
export function findMissing() {
  for (const path of game.modules.get(ID).esmodules) {
    const [, name] = path.match(/integrations\/(\w+)\.mjs/) ?? [];
    if (name && !integrations.has(name)) import(`./integrations/${name}.mjs`).catch((error) => fail(name, error));
  }
}

/** @returns {string} For a bug report. It holds no pairing code. */
export function failureReport() {
  const others = game.modules.filter(({ active }) => active).map(({ id, version }) => `${id} ${version}`);
  const errors = Array.from(
    failures,
    ([name, error]) => `${name}: ${error}\n${(error instanceof Error && error.stack) || ""}`,
  );
  const setting = [`Foundry ${game.version}`, `${game.system.id} ${game.system.version}`, ...others];
  return [setting.join(", "), navigator.userAgent, ...errors].join("\n\n");
}
