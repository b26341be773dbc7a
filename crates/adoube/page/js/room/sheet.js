// A room's score sheet.

import { byId, element, setChildren, setText } from "../dom.js";
import { resultInPrint } from "../score-sheet.js";
import { notation, phrase } from "../words.js";
import { sanInWords, termsText } from "./wording.js";

/** @import { Game } from "./game.js" */

/** @param {Game} game */
export function showSheet(game) {
  const list = byId("moves");
  const entries = game.san.map((san, ply) => ({ san, ply }));
  if (setChildren(list, entries, makeEntry)) list.scrollTop = list.scrollHeight;
  setText(byId("terms"), termsText(game));

  const [result] = (game.state.ending ?? "*").split(" ");
  byId("result").hidden = result === "*";
  setText(byId("result"), resultInPrint(result));
}

/** @param {{san: string, ply: number}} entry */
function makeEntry({ san, ply }) {
  const [colour, number] = [ply % 2 ? "black" : "white", Math.floor(ply / 2) + 1];
  const spoken = phrase(`moves.${colour}`, { number, move: sanInWords(san) });
  const item = element(
    "li",
    { className: colour },
    element("span", { className: "san", ariaHidden: "true" }, notation(san)),
    element("span", { className: "unseen" }, spoken),
  );
  item.dataset.number = String(number);
  return item;
}
