// Where this tab's editor is open, so that a reload comes back to it.

/** @typedef {{name: string, page: string|number}} Bookmark */

const KEY = "earpiece.editing";

/** @type {Bookmark|null} */
let beforeTheReload = JSON.parse(sessionStorage.getItem(KEY) ?? "null");

/** @param {Bookmark|null} place */
export function bookmark(place) {
  sessionStorage.setItem(KEY, JSON.stringify(place));
}

/** Only the first to ask gets it. */
export function takeBookmark() {
  const taken = beforeTheReload;
  beforeTheReload = null;
  return taken;
}
