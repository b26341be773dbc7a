// A place that a hand can reach for: a square, or a slot of the tray.

/** @import { Letter, Piece, Square } from "./protocol.js" */

/** @typedef {{square: Square | null, slot: Letter | null}} Spot */

/**
 * @param {Event} event
 * @returns {Spot | null}
 */
export function spotOf({ target }) {
  const button = target instanceof Element ? target.closest(".square, .slot") : null;
  if (!(button instanceof HTMLElement)) return null;
  return { square: button.dataset.square ?? null, slot: button.dataset.slot ?? null };
}

/**
 * The piece on top, which is one in somebody's hand before one that stands.
 * @param {Spot} spot
 * @param {Piece[]} pieces
 */
export function pieceAt({ square, slot }, pieces) {
  const here = pieces.filter((piece) => piece.square === square && (!slot || piece.piece === slot));
  return here.find((piece) => piece.place === "hand") ?? here.at(0);
}
