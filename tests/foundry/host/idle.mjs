// No part of Foundry: it lets a test wait until the page has nothing under way, however slow the machine is.

const SOON_MS = 100; // a longer timer is a deadline, and not the next step of some work
const underWay = new Set();

export function track(promise) {
  const done = () => underWay.delete(promise);
  underWay.add(promise);
  promise.then(done, done);
  return promise;
}

const { setTimeout } = window;
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

window.setTimeout = (work, ms = 0, ...details) => {
  const timer = setTimeout(work, ms, ...details);
  if (ms <= SOON_MS) track(pause(ms));
  return timer;
};

for (const [holder, name] of [
  [window, "fetch"],
  [Response.prototype, "json"],
  [Response.prototype, "text"],
]) {
  const real = holder[name];
  holder[name] = function (...given) {
    // A promise of its own, so that a failure that nobody handles is still reported.
    return track(real.apply(holder === window ? window : this, given)).then();
  };
}

export async function idle() {
  do {
    await Promise.allSettled(underWay);
    await new Promise(requestAnimationFrame);
    await pause(0);
  } while (underWay.size);
}
