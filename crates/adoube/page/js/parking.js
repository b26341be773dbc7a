// The robot's parking room on each side of the board, with a button for each piece in it.

import { pieceName } from "./art.js";
import { byId, element, setChildren } from "./dom.js";
import { translation } from "./squares.js";
import { phrase } from "./words.js";

/** @import { Board } from "./board.js" */
/** @import { Frame, Piece } from "./protocol.js" */

/**
 * @param {Board} board
 * @param {Piece[]} pieces
 * @param {Frame["pieces"]} places
 */
export function showParking(board, pieces, places) {
  const berths = pieces.flatMap(({ id, piece, place }) => {
    const at = places[id];
    return place === "parked" && at ? { id, piece, translate: translation(board.cellAt(at)) } : [];
  });
  setChildren(byId("berths"), berths, ({ id, piece, translate }) => {
    const ariaLabel = phrase("square.parked", { piece: pieceName(piece) });
    const button = element("button", { type: "button", className: "berth occupied", ariaLabel });
    button.dataset.berth = String(id);
    button.style.translate = translate;
    return button;
  });
}
