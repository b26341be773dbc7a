// The pieces, drawn over the buttons. Each keeps its element, so that it glides when it moves.

import { drawPiece } from "./art.js";
import { byId, element, setChildren } from "./dom.js";
import { cellOf } from "./squares.js";

/** @import { Board, Point } from "./board.js" */
/** @import { Piece } from "./protocol.js" */
/** @import { Tray } from "./tray.js" */

/** @typedef {Piece & {point?: Point | null}} ShownPiece One with a point is being dragged there. */

export class PieceLayer {
  /** @type {Map<number, HTMLElement>} */
  #elements = new Map();
  #board;
  #tray;

  /**
   * @param {Board} board
   * @param {Tray} tray
   */
  constructor(board, tray) {
    this.#board = board;
    this.#tray = tray;
  }

  /** @param {ShownPiece[]} pieces */
  show(pieces) {
    // Measuring comes before any change, so that the page is laid out once.
    const cells = pieces.map((piece) => this.#cellOf(piece));
    for (const [index, { id, piece, place, point }] of pieces.entries()) {
      const drawn = this.#elements.get(id) ?? this.#add(id);
      setChildren(drawn, [piece], drawPiece);
      drawn.dataset.place = place;
      drawn.classList.toggle("dragged", Boolean(point));
      drawn.style.translate = `${cells[index].column * 100}% ${cells[index].row * 100}%`;
    }
    for (const [id, drawn] of this.#elements) {
      if (pieces.some((piece) => piece.id === id)) continue;
      drawn.remove();
      this.#elements.delete(id);
    }
  }

  /** @param {ShownPiece} piece */
  #cellOf({ piece, square, point }) {
    if (point) return this.#board.cellAround(point);
    if (square) return cellOf(square, this.#board.nearSide);
    return this.#board.cellAround(this.#tray.middleOf(piece));
  }

  /** @param {number} id */
  #add(id) {
    const drawn = element("div", { className: "piece" });
    byId("pieces").append(drawn);
    this.#elements.set(id, drawn);
    return drawn;
  }
}
