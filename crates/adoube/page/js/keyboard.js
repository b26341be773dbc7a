// Moving pieces with the keyboard, or through a screen reader.

import { isDialogOpen } from "./dialogs.js";
import { pieceAt, spotOf } from "./spot.js";

/** @import { Board } from "./board.js" */
/** @import { Hand } from "./hand.js" */
/** @import { Spot } from "./spot.js" */
/** @import { Cell } from "./squares.js" */

/** @type {Partial<Record<string, Cell>>} */
const STEPS = {
  ArrowLeft: { column: -1, row: 0 },
  ArrowRight: { column: 1, row: 0 },
  ArrowUp: { column: 0, row: -1 },
  ArrowDown: { column: 0, row: 1 },
  Home: { column: -7, row: 0 },
  End: { column: 7, row: 0 },
  PageUp: { column: 0, row: -7 },
  PageDown: { column: 0, row: 7 },
};

/**
 * @param {HTMLElement} table
 * @param {Board} board
 * @param {Hand} hand
 * @param {() => boolean} inPlay
 */
export function followKeyboard(table, board, hand, inPlay) {
  /** @param {Spot} spot */
  function liftFrom(spot) {
    const piece = pieceAt(spot, hand.pieces);
    if (piece) hand.lift(piece);
  }

  // Enter, Space and screen readers all arrive as a click that counts no presses of a button.
  table.addEventListener("click", (event) => {
    const spot = spotOf(event);
    if (!spot || event.detail !== 0 || !inPlay()) return;
    if (hand.grip) hand.put(spot.square);
    else liftFrom(spot);
  });

  table.addEventListener("keydown", (event) => {
    const spot = spotOf(event);
    if (!spot?.square || event.altKey || event.ctrlKey || event.metaKey) return;
    const step = STEPS[event.key];
    if (step) {
      event.preventDefault();
      hand.carry(board.stepFocus(spot.square, step), { point: null, pressed: event.shiftKey });
    } else if ((event.key === "Delete" || event.key === "Backspace") && inPlay()) {
      event.preventDefault();
      if (!hand.grip) liftFrom(spot);
      hand.put(null);
    }
  });

  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !isDialogOpen()) hand.putBack();
  });
}
