// Moving pieces with the keyboard, or through a screen reader.

import { isDialogOpen } from "./dialogs.js";
import { pieceAt, spotOf } from "./spot.js";

/** @import { Mover } from "./hand.js" */
/** @import { Spot } from "./spot.js" */

/**
 * @param {HTMLElement} table
 * @param {Mover} hand
 * @param {() => boolean} inPlay
 */
export function followKeyboard(table, hand, inPlay) {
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
    if ((event.key === "Delete" || event.key === "Backspace") && inPlay()) {
      event.preventDefault();
      if (!hand.grip) liftFrom(spot);
      hand.put(null);
    }
  });

  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !isDialogOpen()) hand.putBack();
  });
}
