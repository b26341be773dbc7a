// A game's moves, its result and its downloads.

import { byId, byIdAs, element, setChildren } from "./dom.js";
import { notation, phrase } from "./words.js";

/** @import { Game, Move, PuzzleGame } from "./protocol.js" */

/** @param {string} result */
export function resultInPrint(result) {
  return result.replaceAll("1/2", "½").replace("-", "–");
}

/**
 * Such as "Move 1, white: pawn from e2 to e4, e4". Those who click by voice say what they see.
 * @param {Move} move
 */
export function moveName({ number, colour, words, san }) {
  return phrase(`moves.${colour}`, { number, move: `${words}, ${notation(san)}` });
}

export class ScoreSheet {
  #list = byId("moves");
  #marked = 0;
  #onPick;

  /** @param {(ply: number) => void} onPick */
  constructor(onPick) {
    this.#onPick = onPick;
  }

  /**
   * @param {Game | PuzzleGame} game
   * @param {number} ply The move to mark, counted from 1.
   */
  show(game, ply) {
    // A puzzle's moves belong to no game that could be looked back at or downloaded.
    const isStored = game.id !== null;
    const entries = game.moves.map((move, index) => ({ move, ply: index + 1, isStored }));
    const changed = setChildren(this.#list, entries, (entry) => this.#makeEntry(entry));
    if (changed || ply !== this.#marked) this.#mark(ply, changed);

    const result = byId("result");
    result.hidden = game.result === "*";
    result.replaceChildren(element("b", {}, resultInPrint(game.result)), " ", game.ending ?? "");
    for (const kind of ["pgn", "trace"]) {
      const link = byIdAs(`download-${kind}`, HTMLAnchorElement);
      link.href = `api/games/${game.id}/${kind}`;
      link.hidden = !isStored;
    }
  }

  /** @param {{move: Move, ply: number, isStored: boolean}} entry */
  #makeEntry({ move, ply, isStored }) {
    const properties = {
      ariaLabel: moveName(move),
      disabled: !isStored,
      onclick: () => this.#onPick(ply),
    };
    const item = element(
      "li",
      { className: move.colour },
      element("button", properties, notation(move.san)),
    );
    item.dataset.number = String(move.number);
    return item;
  }

  /**
   * @param {number} ply
   * @param {boolean} hasGrown A new move must not draw the focus away from the one being read.
   */
  #mark(ply, hasGrown) {
    const isStepping = !hasGrown && this.#list.contains(document.activeElement);
    this.#marked = ply;
    const buttons = [...this.#list.querySelectorAll("button")];
    for (const [index, button] of buttons.entries()) {
      button.ariaCurrent = index + 1 === ply ? "step" : null;
      // The list is one stop for the Tab key. Enter looks back, and then the arrows step.
      button.tabIndex = index + 1 === Math.max(ply, 1) ? 0 : -1;
    }
    if (isStepping) buttons[Math.max(ply, 1) - 1]?.focus({ preventScroll: true });
    // Only the list scrolls: scrollIntoView would pull a phone's page away from the board.
    const top = buttons[ply - 1]?.parentElement?.offsetTop ?? 0;
    this.#list.scrollTop = top - this.#list.clientHeight / 2;
  }
}
