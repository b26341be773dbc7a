// Moving pieces with a mouse or a finger: by dragging, or with one tap to lift and one to put.

import { colourOf } from "./art.js";
import { pieceAt, spotOf } from "./spot.js";

/** @import { Board } from "./board.js" */
/** @import { Mover } from "./hand.js" */
/** @import { Spot } from "./spot.js" */

/** A press that wanders less than this is a tap. */
const TAP_RADIUS_PX = 8;

/**
 * @param {HTMLElement} table
 * @param {Board} board
 * @param {Mover} hand
 * @param {() => boolean} inPlay
 */
export function followPointer(table, board, hand, inPlay) {
  /** @type {{down: PointerEvent, spot: Spot, lifted: boolean, dragging: boolean} | null} */
  let press = null;

  table.addEventListener("pointerdown", (down) => {
    const spot = spotOf(down);
    if (!spot || !inPlay() || !down.isPrimary || down.button !== 0) return;
    const piece = pieceAt(spot, hand.pieces);
    const { grip } = hand;
    // Touching another piece of the same side is a change of mind. Dragging can still knock it off.
    if (grip?.home && spot.square && piece && piece.id !== grip.id) {
      const isOwn = colourOf(piece.piece) === colourOf(grip.piece);
      if (isOwn && !hand.targets?.includes(spot.square)) hand.putBack();
    }
    const lifted = piece !== undefined && !hand.grip;
    if (lifted) hand.lift(piece);
    if (!hand.grip) return;
    press = { down, spot, lifted, dragging: false };
    table.setPointerCapture(down.pointerId);
  });

  table.addEventListener("pointermove", (event) => {
    if (event.pointerId !== press?.down.pointerId) return;
    const point = { x: event.clientX, y: event.clientY };
    const distance = Math.hypot(point.x - press.down.clientX, point.y - press.down.clientY);
    press.dragging ||= distance > TAP_RADIUS_PX;
    if (press.dragging) hand.carry(board.squareUnder(point), { point, pressed: event.shiftKey });
  });

  table.addEventListener("pointerup", (event) => {
    if (event.pointerId !== press?.down.pointerId) return;
    if (press.dragging) hand.put(board.squareUnder({ x: event.clientX, y: event.clientY }));
    else if (!press.lifted) hand.put(press.spot.square);
    press = null;
  });

  table.addEventListener("pointercancel", (event) => {
    if (event.pointerId !== press?.down.pointerId) return;
    hand.putBack();
    press = null;
  });

  // A finger that rests on a piece is holding it, not asking for a menu.
  table.addEventListener("contextmenu", (event) => {
    if (press) event.preventDefault();
  });
}
