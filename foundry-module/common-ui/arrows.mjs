/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/**
 * Let the arrow keys, Home and End move the focus among a group's members, so that the group is one stop for Tab.
 * @param {HTMLElement} group
 * @param {string} members A selector.
 */
export function withArrowKeys(group, members) {
  group.addEventListener("keydown", (event) => {
    /** @type {HTMLElement[]} */
    const all = Array.from(group.querySelectorAll(members));
    const here = all.findIndex((member) => member === event.target);
    const there = { Home: 0, End: -1 }[event.key] ?? (here + STEPS[event.key]) % all.length;
    if (here < 0 || Number.isNaN(there)) return;
    event.preventDefault();
    event.stopPropagation();
    all.at(there)?.focus();
  });
  return group;
}
