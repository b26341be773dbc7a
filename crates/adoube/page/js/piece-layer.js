// The pieces, drawn over the buttons. Each keeps its element, so that it glides when it moves.

import { drawPiece } from "./art.js";
import { byId, element, setChildren } from "./dom.js";
import { cellOf, translation } from "./squares.js";

/** @import { Board, Point } from "./board.js" */
/** @import { Frame, Piece, Place } from "./protocol.js" */
/** @import { Tray } from "./tray.js" */

/**
 * One with a point is being dragged there, and one that is landing was put down by this viewer.
 * @typedef {Piece & {point?: Point | null, landing?: boolean}} ShownPiece
 */

/** Parked pieces stand base to base, so they are drawn smaller. */
const PARKED_SCALE = 0.66;
/** A piece shrinks to that over this many squares, half on each side of the board's edge. */
const SHRINKING_SQUARES = 0.5;

export class PieceLayer {
  /** @type {Map<number, HTMLElement>} */
  #elements = new Map();
  /** @type {ShownPiece[]} Those that stand within the robot's reach. */
  #standing = [];
  /** @type {Frame["pieces"]} */
  #places = {};
  #board;
  #tray;

  /**
   * @param {Board} board
   * @param {Tray} [tray] Without one, every piece has to have a square.
   */
  constructor(board, tray) {
    this.#board = board;
    this.#tray = tray;
  }

  /** @param {ShownPiece[]} all */
  show(all) {
    this.#standing = all.filter(isStanding);
    // Where a parked piece stands comes in a message of its own.
    const pieces = all.filter(({ id, place }) => place !== "parked" || id in this.#places);
    // Measuring comes before any change, so that the page is laid out once.
    const cells = pieces.map((piece) => this.#cellOf(piece));
    for (const [index, shown] of pieces.entries()) {
      const { id, piece, place, point } = shown;
      const drawn = this.#elements.get(id) ?? this.#add(id);
      const at = this.#placeOf(shown);
      setChildren(drawn, [piece], drawPiece);
      drawn.dataset.place = place;
      drawn.classList.toggle("dragged", Boolean(point));
      if (!at) drawn.classList.remove("towed");
      drawn.style.translate = translation(cells[index]);
      drawn.style.scale = scaleAt(at);
    }
    for (const [id, drawn] of this.#elements) {
      if (pieces.some((piece) => piece.id === id)) continue;
      drawn.remove();
      this.#elements.delete(id);
    }
  }

  /** @param {Frame["pieces"]} places Where the robot has the pieces at this instant. */
  tow(places) {
    const before = this.#places;
    this.#places = places;
    for (const { id } of this.#standing) {
      const [drawn, at] = [this.#elements.get(id), places[id]];
      if (!drawn || !at) continue;
      const hasMoved = String(at) !== String(before[id]);
      drawn.classList.toggle("towed", hasMoved && id in before);
      if (!hasMoved) continue;
      drawn.style.translate = translation(this.#board.cellAt(at));
      drawn.style.scale = scaleAt(at);
    }
  }

  /** @param {ShownPiece} piece */
  #placeOf(piece) {
    return isStanding(piece) ? (this.#places[piece.id] ?? null) : null;
  }

  /** @param {ShownPiece} shown */
  #cellOf(shown) {
    const { piece, square, point } = shown;
    const at = this.#placeOf(shown);
    if (point) return this.#board.cellAround(point);
    if (at) return this.#board.cellAt(at);
    if (!square && this.#tray) return this.#board.cellAround(this.#tray.middleOf(piece));
    return cellOf(square ?? "a1", this.#board.nearSide);
  }

  /** @param {number} id */
  #add(id) {
    const drawn = element("div", { className: "piece" });
    byId("pieces").append(drawn);
    this.#elements.set(id, drawn);
    return drawn;
  }
}

/** @param {ShownPiece} piece */
function isStanding({ place, landing }) {
  return (place === "board" || place === "parked") && !landing;
}

/** @param {Place | null} at */
function scaleAt(at) {
  const beyondEdge = at ? Math.abs(at[0] - 4) - 4 : -Infinity;
  const share = Math.min(Math.max(beyondEdge / SHRINKING_SQUARES + 0.5, 0), 1);
  return String(1 - share * (1 - PARKED_SCALE));
}
