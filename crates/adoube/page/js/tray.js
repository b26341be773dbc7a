// The pieces that are off the board: a slot for each kind, beside its player.

import { colourOf, drawPiece, pieceName } from "./art.js";
import { byId, element, setText } from "./dom.js";
import { phrase } from "./words.js";

/** @import { Point } from "./board.js" */
/** @import { Letter, Piece } from "./protocol.js" */

export class Tray {
  #slots = Object.fromEntries([..."KQRBNPkqrbnp"].map((letter) => [letter, makeSlot(letter)]));

  /** @param {Piece[]} pieces */
  show(pieces) {
    for (const [letter, { button, tally }] of Object.entries(this.#slots)) {
      const offBoard = pieces.filter(({ piece, place, square }) => {
        return piece === letter && square === null && place !== "parked";
      });
      const count = offBoard.filter(({ place }) => place === "tray").length;
      button.ariaLabel = phrase("tray.slot", { piece: pieceName(letter), count });
      button.tabIndex = offBoard.length > 0 ? 0 : -1;
      button.classList.toggle("occupied", offBoard.length > 0);
      setText(tally, count > 1 ? String(count) : "");
    }
  }

  /**
   * @param {Letter} letter
   * @returns {Point}
   */
  middleOf(letter) {
    const { left, top, width, height } = this.#slots[letter].button.getBoundingClientRect();
    return { x: left + width / 2, y: top + height / 2 };
  }
}

/** @param {Letter} letter */
function makeSlot(letter) {
  const tally = element("span", { className: "tally" });
  const button = element("button", { type: "button", className: "slot" }, drawPiece(letter), tally);
  button.dataset.slot = letter;
  byId(`tray-${colourOf(letter)}`).append(button);
  return { button, tally };
}
