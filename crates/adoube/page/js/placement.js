// Turns a FEN placement into pieces that keep their identity from one position to the next.

import { squareAt } from "./squares.js";

/** @import { Letter, Piece, Square } from "./protocol.js" */

/**
 * Moves as few pieces as it can, so that only those glide. The rest go to the tray.
 * @param {Piece[]} before
 * @param {string} placement
 * @returns {Piece[]}
 */
export function rearrange(before, placement) {
  const wanted = readPlacement(placement);
  const staying = before.filter(({ piece, square }) => square && wanted.get(square) === piece);
  for (const { square } of staying) wanted.delete(square ?? "");

  const loose = before
    .filter((piece) => !staying.includes(piece))
    .sort((a, b) => Number(b.square !== null) - Number(a.square !== null));
  // New pieces count down from -1, clear of the virtual board's.
  let lowestId = Math.min(0, ...before.map(({ id }) => id));
  /** @type {Piece[]} */
  const arriving = [...wanted].map(([square, piece]) => {
    const index = loose.findIndex((candidate) => candidate.piece === piece);
    const id = index < 0 ? --lowestId : loose.splice(index, 1)[0].id;
    return { id, piece, place: "board", square };
  });
  /** @type {Piece[]} */
  const leaving = loose.map(({ id, piece }) => ({ id, piece, place: "tray", square: null }));
  return [...staying, ...arriving, ...leaving];
}

/**
 * @param {string} placement
 * @returns {Map<Square, Letter>}
 */
export function readPlacement(placement) {
  const pieces = new Map();
  for (const [row, rank] of placement.split("/").entries()) {
    const spelledOut = rank.replace(/\d/g, (gap) => ".".repeat(Number(gap)));
    for (const [column, letter] of [...spelledOut].entries()) {
      if (letter !== ".") pieces.set(squareAt({ column, row }, "white"), letter);
    }
  }
  return pieces;
}
