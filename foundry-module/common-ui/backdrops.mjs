import { pictureFinder } from "./art/picking.mjs";
import { PLACES } from "./art/words.mjs";

/** @import {Side} from "./game.mjs" */

// Every backdrop has this size, and a clear floor six squares deep across its middle.
const [COLUMNS, ROWS, GRID] = [20, 14, 100];
const FLOOR_DEPTH = 6;
const CENTRES = { spies: { column: 6, row: 6 }, enemies: { column: 13, row: 6 } };

const findPlace = pictureFinder(PLACES);

/**
 * The backdrop that a scene names, or else one that suits its words.
 * @param {{backdrop?: string|null, title?: string, read_aloud?: string}|null} [scene]
 * @returns {{name: string, path: string, width: number, height: number, grid: number}} The path is within the module.
 */
export function backdropOf(scene) {
  // A scene says where it is before it says what happens.
  const hints = [scene?.backdrop ?? "", scene?.title ?? "", ...(scene?.read_aloud ?? "").split(".")];
  const [name] = [...hints.flatMap(findPlace), ...Object.keys(PLACES)];
  return { name, path: `common-ui/art/backdrops/${name}.svg`, width: COLUMNS * GRID, height: ROWS * GRID, grid: GRID };
}

/**
 * Where a side stands: about the middle with room between them, then closer, then anywhere in their half.
 * @param {Side} side
 * @param {number} columns The map's size in squares. Of a large one, only the middle is used.
 * @param {number} rows
 * @returns {{column: number, row: number}[]} Best first.
 */
export function placesOf(side, columns, rows) {
  const centre = CENTRES[side];
  const half = COLUMNS / 2;
  const [left, top] = [Math.floor((columns - COLUMNS) / 2), Math.floor((rows - ROWS) / 2)];
  const squares = Array.from({ length: half * ROWS }, (_, index) => {
    const [column, row] = [(index % half) + (side === "spies" ? 0 : half), Math.floor(index / half)];
    const offFloor = Math.abs(row + 0.5 - ROWS / 2) > FLOOR_DEPTH / 2 || column < 2 || column >= COLUMNS - 2;
    const crowded = (column - centre.column + row - centre.row) % 2 !== 0;
    const distance = Math.hypot(1.5 * (column - centre.column), row - centre.row - 0.4);
    return { column: left + column, row: top + row, rank: (offFloor ? 200 : crowded ? 100 : 0) + distance };
  });
  const onMap = squares.filter(({ column, row }) => column >= 0 && column < columns && row >= 0 && row < rows);
  return onMap.sort((a, b) => a.rank - b.rank);
}
