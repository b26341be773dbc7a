// Where each square is on the screen, whichever side is nearest.

/** @import { Colour, Square } from "./protocol.js" */

/** @typedef {{column: number, row: number}} Cell Counted in squares from the top left corner. */

const FILES = "abcdefgh";

/** a1, b1 ... h8, which is the order of the LEDs. */
export const SQUARES = Array.from({ length: 64 }, (_, index) => {
  return `${FILES[index % 8]}${Math.floor(index / 8) + 1}`;
});

/**
 * @param {Square} square
 * @param {Colour} nearSide
 * @returns {Cell}
 */
export function cellOf(square, nearSide) {
  const file = FILES.indexOf(square[0]);
  const rank = Number(square[1]) - 1;
  return nearSide === "white" ? { column: file, row: 7 - rank } : { column: 7 - file, row: rank };
}

/**
 * @param {Cell} cell
 * @param {Colour} nearSide
 * @returns {Square | null} Null beyond the edge.
 */
export function squareAt(cell, nearSide) {
  const [column, row] = [Math.floor(cell.column), Math.floor(cell.row)];
  if (column < 0 || column > 7 || row < 0 || row > 7) return null;
  const index = (7 - row) * 8 + column;
  return SQUARES[nearSide === "white" ? index : 63 - index];
}

/**
 * The `translate` that takes something the size of a square to a cell.
 * @param {Cell} cell
 */
export function translation({ column, row }) {
  return `${column * 100}% ${row * 100}%`;
}
