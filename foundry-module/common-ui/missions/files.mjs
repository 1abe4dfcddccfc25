/** @import {Link} from "../link.mjs" */
/** @import {Json} from "../types.mjs" */

// Enough for the bridge to see that a file is too large, and to say so.
const MOST_SENT = 512 * 1024;

/**
 * A file goes as its bytes, so that the bridge sees it as it was saved.
 * @param {Link} link
 * @param {Blob} file
 * @returns {Promise<{text: string, mission: Json}>}
 */
export async function readMission(link, file) {
  const bytes = new Uint8Array(await file.slice(0, MOST_SENT).arrayBuffer());
  const encoded = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return link.request("POST", "/api/mission-files", { file: encoded });
}

/**
 * @param {string} title
 * @param {string} extension
 * @param {string} text
 */
export function saveFile(title, extension, text) {
  const stem = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["mission"];
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: `${stem.join("-")}.${extension}` }).click();
  URL.revokeObjectURL(href);
}
