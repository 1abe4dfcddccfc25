import { openDialogsIn } from "../../common-ui/dialog.mjs";
import { Movable } from "../../common-ui/dom.mjs";
import { patch } from "../../common-ui/patch.mjs";
import { connection } from "../connection.mjs";
import { guard } from "../integration.mjs";

/** @import {Part} from "../../common-ui/patch.mjs" */
/** @import {Seat} from "../../common-ui/seat.mjs" */

/** @typedef {(seat: Seat|null) => (Part|false|null|undefined)[]} Draw */

// Foundry binds these to the canvas: Tab cycles tokens, Space pauses and arrows move.
const OUR_KEYS = /^(Tab|Enter|Space|Arrow|Home|End)/;

/** The root of everything that Earpiece shows in Foundry. It follows the connection from seat to seat. */
class Panel extends Movable {
  integration = "";
  /** @type {Draw} */
  draw = () => [];
  /** @type {Seat|null} */
  #seat = null;
  #attached = new AbortController();

  connectedCallback() {
    this.#attached = new AbortController();
    const { signal } = this.#attached;
    for (const type of ["change", "play"]) connection.addEventListener(type, () => this.redraw(), { signal });
    this.addEventListener("keydown", shareKeys, { signal });
    for (const type of ["pointerdown", "keydown"]) {
      this.addEventListener(type, () => openDialogsIn(this.ownerDocument), { signal, capture: true });
    }
    // Sheets and the token HUD are forms of Foundry's, and must not take our fields for theirs.
    for (const type of ["change", "submit"])
      this.addEventListener(type, (event) => event.stopPropagation(), { signal });
    this.redraw();
  }

  disconnectedCallback() {
    super.disconnectedCallback?.();
    this.#attached.abort();
  }

  redraw() {
    if (this.#seat !== connection.seat) patch(this, []);
    this.#seat = connection.seat;
    guard(this.integration, () => patch(this, this.draw(this.#seat)))();
  }
}

customElements.define("earpiece-panel", Panel);

/**
 * @param {string} integration Whose failure it is if this cannot be drawn.
 * @param {string} name Its class.
 * @param {Draw} draw Asked again whenever the table, the aim or the connection changes.
 */
export function panel(integration, name, draw) {
  return Object.assign(new Panel(), { integration, className: `earpiece ${name}`, draw });
}

/** @param {KeyboardEvent} event */
function shareKeys(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  // Foundry takes a focused button in a form for typing, and would ignore push to talk after every click.
  if (target.matches("button")) target.dataset.keyboardFocus = "false";
  if (target.matches(":focus-visible") && OUR_KEYS.test(event.code)) event.stopPropagation();
}

/**
 * For a window's `_replaceHTML`. The panel stays on the page between renders, and so does what was typed into it.
 * @param {unknown} rendered
 * @param {HTMLElement} content
 */
export function mount(rendered, content) {
  if (!(rendered instanceof Panel)) return;
  if (rendered.parentNode === content) rendered.redraw();
  else content.replaceChildren(rendered);
}
