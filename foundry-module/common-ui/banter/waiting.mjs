/**
 * Wait for something that may never happen.
 * @template T
 * @param {number} ms
 * @param {AbortSignal} stop
 * @param {Promise<T>} [awaited] Without one, this is a pause.
 * @returns {Promise<T|undefined>} Undefined if time ran out, or `stop` came first.
 */
export function within(ms, stop, awaited) {
  return new Promise((resolve) => {
    const finish = (/** @type {T|undefined} */ value) => {
      clearTimeout(timer);
      stop.removeEventListener("abort", giveUp);
      resolve(value);
    };
    const giveUp = () => finish(undefined);
    const timer = setTimeout(giveUp, stop.aborted ? 0 : ms);
    stop.addEventListener("abort", giveUp);
    awaited?.then(finish, giveUp);
  });
}
