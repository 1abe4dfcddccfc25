const PRIME = 0x100000001b3n;
const BASIS = 0xcbf29ce484222325n;

/**
 * A document id that every tab works out alike, so that none makes a document twice.
 * FNV-1a, because pages on plain HTTP have no `crypto.subtle`.
 * @param {...string} names
 */
export function stableId(...names) {
  const bytes = new TextEncoder().encode(JSON.stringify(names));
  const hash = bytes.reduce((sum, byte) => BigInt.asUintN(64, (sum ^ BigInt(byte)) * PRIME), BASIS);
  return hash.toString(16).padStart(16, "0");
}
