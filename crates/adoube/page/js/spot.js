// A place that a hand can reach for: a square, a slot of the tray, or a parked piece's berth.

/** @import { Letter, Piece, Square } from "./protocol.js" */

/** @typedef {{square: Square | null, slot: Letter | null, berth: number | null}} Spot */

/**
 * @param {Event} event
 * @returns {Spot | null}
 */
export function spotOf({ target }) {
  const button = target instanceof Element ? target.closest(".square, .slot, .berth") : null;
  if (!(button instanceof HTMLElement)) return null;
  const { square = null, slot = null, berth } = button.dataset;
  return { square, slot, berth: berth ? Number(berth) : null };
}

/**
 * The piece on top, which is one in somebody's hand before one that stands.
 * @param {Spot} spot
 * @param {Piece[]} pieces
 */
export function pieceAt({ square, slot, berth }, pieces) {
  if (berth !== null) return pieces.find(({ id }) => id === berth);
  const here = pieces.filter((piece) => {
    return piece.place !== "parked" && piece.square === square && (!slot || piece.piece === slot);
  });
  return here.find((piece) => piece.place === "hand") ?? here.at(0);
}
