// Enough for the bridge to see that a file is too large, and to say so.
const MOST_SENT = 512 * 1024;

/** @param {string} name */
export function addressOf(name) {
  return `/api/missions/${encodeURIComponent(name)}`;
}

/**
 * A file goes as its bytes, so that the bridge sees it as it was saved.
 * @param {Blob} file
 */
export async function base64Of(file) {
  const bytes = new Uint8Array(await file.slice(0, MOST_SENT).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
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
