/**
 * One child of a patched parent.
 * @typedef {{key: string, data: string, draw: (old?: HTMLElement) => HTMLElement}} Part
 */

/** @type {WeakMap<Element, Map<string, {data: string, node: HTMLElement}>>} */
const drawn = new WeakMap();
/** @type {WeakSet<EventTarget>} */
const edited = new WeakSet();
/** @type {WeakMap<Element, {key: string, node: HTMLElement, field: Element}>} A part that went while it was typed in. */
const interrupted = new WeakMap();
let readouts = 0;

/**
 * @param {string} key Unique among its siblings.
 * @param {unknown} data Everything that `draw` shows. While it stays the same, so does the element.
 * @param {Part["draw"]} draw It may bring the old element up to date, and return that.
 * @returns {Part}
 */
export function part(key, data, draw) {
  return { key, data: JSON.stringify(data), draw };
}

/**
 * A part that is only looked at. It is built every time, which is quick, and styled only if it comes out different.
 * @param {string} key
 * @param {HTMLElement} fresh
 */
export function readout(key, fresh) {
  return part(key, ++readouts, (old) => (old?.isEqualNode(fresh) ? old : fresh));
}

/**
 * Make these the parent's children, drawing only those that changed. What someone typed into a redrawn part is
 * kept (by the field's `name`), and so is their focus (by `name` or `data-key`), even if the part goes for a while.
 * @param {HTMLElement} parent
 * @param {(Part|false|null|undefined)[]} parts
 */
export function patch(parent, parts) {
  if (!drawn.has(parent)) parent.addEventListener("input", noteEdit);
  const page = parent.ownerDocument;
  const focused = parent.contains(page.activeElement) ? page.activeElement : null;
  const byKeyboard = focused?.matches(":focus-visible");
  const before = drawn.get(parent) ?? new Map();
  const after = new Map();
  let heir = parent;
  for (const { key, data, draw } of parts.filter((part) => !!part)) {
    const old = before.get(key);
    const node = old && old.data === data ? old.node : draw(old?.node);
    if (old && old.node !== node) {
      carryEdits(old.node, node);
      if (old.node.contains(focused)) heir = node;
    }
    after.set(key, { data, node });
  }
  drawn.set(parent, after);
  // Losing the focus forces a layout. Better now than with half of the parts gone.
  if (focused instanceof HTMLButtonElement && ![...after.values()].some(({ node }) => node.contains(focused))) {
    focused.blur();
  }
  for (const [key, { node }] of before) if (after.get(key)?.node !== node) node.remove();
  let next = parent.firstChild;
  for (const { node } of after.values()) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
  const lost = focused !== page.activeElement && focused;
  const gone = lost && isDraft(lost) && [...before].find(([key, { node }]) => !after.has(key) && node.contains(lost));
  if (gone) interrupt(parent, gone[0], gone[1].node, lost);
  else if (lost) {
    const handOn = () => page.activeElement === page.body && refocus(lost, heir.isConnected ? heir : parent);
    // Focusing forces a layout, so it waits for the frame, which needs one anyway. Someone's next key cannot wait.
    if (byKeyboard) handOn();
    else requestAnimationFrame(handOn);
  }
  resume(parent);
}

/**
 * From now on these fields show what is drawn, not what was typed: for a form that has been sent.
 * @param {Element} root
 */
export function forgetEdits(root) {
  for (const field of fields(root)) edited.delete(field);
}

/**
 * Hand what was typed to the form that takes this one's place. Picks stay behind: they were made for the old one.
 * @param {Element|null} old
 * @param {Element|null} fresh
 */
export function carryText(old, fresh) {
  if (old && fresh && old !== fresh) carryEdits(old, fresh, isDraft);
}

/** @param {any} field */
function isDraft(field) {
  return field.type === "text" && isUnsent(field);
}

/** @param {HTMLInputElement} field */
function isUnsent(field) {
  return edited.has(field) && !field.form?.ariaBusy;
}

/**
 * The focus must not go to a button, which the typist's next space would press.
 * @param {HTMLElement} parent
 * @param {string} key
 * @param {HTMLElement} node
 * @param {Element} field
 */
function interrupt(parent, key, node, field) {
  interrupted.set(parent, { key, node, field });
  parent.tabIndex = -1;
  parent.focus({ preventScroll: true });
}

/** @param {HTMLElement} parent */
function resume(parent) {
  const draft = interrupted.get(parent);
  const back = draft && drawn.get(parent)?.get(draft.key)?.node;
  if (!back) return;
  interrupted.delete(parent);
  carryEdits(draft.node, back);
  if (parent.ownerDocument.activeElement === parent) refocus(draft.field, back);
}

/** @param {Event} event */
function noteEdit({ target }) {
  if (target) edited.add(target);
}

/** @param {Element} root */
function fields(root) {
  return [.../** @type {NodeListOf<HTMLInputElement>} */ (root.querySelectorAll("input, select, textarea"))];
}

/**
 * A form that is being sent hands nothing on: the view that replaces it may come before its reply.
 * @param {Element} old
 * @param {Element} fresh
 * @param {(field: HTMLInputElement) => boolean} [carried]
 */
function carryEdits(old, fresh, carried = isUnsent) {
  for (const field of fields(old).filter(carried)) {
    const twin = fields(fresh).find((other) => identity(other) === identity(field));
    if (!twin) continue;
    const drawnValue = twin.value;
    Object.assign(twin, { value: field.value, checked: field.checked });
    if (twin.value !== field.value) twin.value = drawnValue; // the option has gone
    edited.add(twin);
  }
}

/** @param {any} control */
function identity(control) {
  const ticked = control.type === "checkbox" || control.type === "radio";
  return control.dataset.key ?? (ticked ? `${control.name}=${control.value}` : control.name || control.textContent);
}

/**
 * @param {any} lost
 * @param {HTMLElement} heir
 */
function refocus(lost, heir) {
  /** @type {any[]} */
  const controls = [heir, ...heir.querySelectorAll("*")].filter((node) => node.matches(":enabled, summary, a[href]"));
  const twin = controls.find((control) => control === lost || identity(control) === identity(lost));
  (twin ?? controls.find((control) => control.matches(".ep-primary")) ?? controls[0])?.focus({ preventScroll: true });
  if (twin?.selectionStart != null) twin.setSelectionRange(lost.selectionStart, lost.selectionEnd);
}
