// Choosing what a pawn becomes: asked as it lands, and open to second thoughts afterwards.

import { drawPiece, inColour } from "./art.js";
import { ask } from "./dialogs.js";
import { byId, byIdAs, element, setChildren } from "./dom.js";

/** @import { Promotion } from "./protocol.js" */

/**
 * @param {Promotion} promotion
 * @returns {Promise<string | null>} The command of the choice, or null for none.
 */
export function askPromotion({ colour, choices }) {
  const likeliest = choices.find(({ chosen }) => chosen) ?? choices[0];
  const buttons = choices.map(({ piece, label, command }) => {
    const autofocus = piece === likeliest.piece;
    const figure = drawPiece(inColour(colour, piece));
    return element("button", { type: "submit", value: command, autofocus }, figure, label);
  });
  byId("promotion-choices").replaceChildren(...buttons);
  return ask(byIdAs("promotion", HTMLDialogElement));
}

/**
 * @param {Promotion | null} promotion
 * @param {(request: {type: "command", command: string}) => void} send
 */
export function offerPromotion(promotion, send) {
  const offer = byId("promotion-offer");
  offer.hidden = promotion === null || promotion.squares.length > 0;
  if (!promotion) return;

  // The tick is set afterwards, so that choosing does not replace the button that has the focus.
  const choices = promotion.choices.map(({ piece, label, command }) => {
    return { piece: inColour(promotion.colour, piece), label, command };
  });
  setChildren(offer, choices, ({ piece, label, command }) => {
    const onclick = () => send({ type: "command", command });
    return element("button", { title: label, ariaLabel: label, onclick }, drawPiece(piece));
  });
  for (const [index, { chosen }] of promotion.choices.entries()) {
    offer.children[index].ariaPressed = String(chosen);
  }
}
