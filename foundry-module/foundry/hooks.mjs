/**
 * Call back after any of these hooks, until the signal aborts.
 * @param {Hooks.HookName[]} hooks
 * @param {() => unknown} callback
 * @param {AbortSignal} signal
 */
export function afterHooks(hooks, callback, signal) {
  for (const hook of hooks) {
    const id = Hooks.on(hook, () => void callback());
    signal.addEventListener("abort", () => Hooks.off(hook, id));
  }
}

/**
 * @param {() => Promise<unknown>} work
 * @param {number} [delay] Milliseconds for more urgent things to go first.
 * @returns {() => void} Asks for a run. Runs never overlap, and all the asks during one lead to one more.
 */
export function inTurn(work, delay = 0) {
  let asked = false;
  let queue = Promise.resolve();
  const run = async () => {
    if (delay) await new Promise((resolve) => setTimeout(resolve, delay));
    asked = false;
    await work().catch(reportError);
  };
  return () => {
    if (!asked) queue = queue.then(run);
    asked = true;
  };
}
