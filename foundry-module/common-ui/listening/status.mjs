import { h } from "../dom.mjs";

/** @import {SeatedElement} from "../seated-element.mjs" */
/** @import {Status} from "./mouthpiece.mjs" */

/**
 * Keep `seat.hello.listening` up to date while an element is attached.
 * @param {SeatedElement} element
 * @param {() => void} onChange
 */
export function watchStatus(element, onChange) {
  element.on("hello", onChange);
  element.on("listening", ({ listening }) => {
    element.seat.hello.listening = listening;
    onChange();
  });
}

/** @param {Status} status */
export function statusLine({ state, message, progress }) {
  const working = state === "downloading" || state === "loading";
  return h(
    "p",
    { class: state === "failed" ? "ep-fault" : null },
    message,
    working && h("progress", { "aria-label": message, value: progress }),
  );
}
