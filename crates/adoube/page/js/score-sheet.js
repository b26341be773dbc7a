// A game's moves, its result and its downloads.

import { byId, byIdAs, element, setChildren } from "./dom.js";

/** @import { Game, PuzzleGame } from "./protocol.js" */

/** @param {string} result */
export function resultInPrint(result) {
  return result.replaceAll("1/2", "½").replace("-", "–");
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
    const entries = game.moves.map(({ number, colour, san }, index) => {
      return { number, colour, san, ply: index + 1, disabled: !isStored };
    });
    const changed = setChildren(this.#list, entries, (entry) => this.#makeEntry(entry));
    if (changed || ply !== this.#marked) this.#mark(ply);

    const result = byId("result");
    result.hidden = game.result === "*";
    result.replaceChildren(element("b", {}, resultInPrint(game.result)), " ", game.ending ?? "");
    for (const kind of ["pgn", "trace"]) {
      const link = byIdAs(`download-${kind}`, HTMLAnchorElement);
      link.href = `api/games/${game.id}/${kind}`;
      link.hidden = !isStored;
    }
  }

  /** @param {{number: number, colour: string, san: string, ply: number, disabled: boolean}} entry */
  #makeEntry({ number, colour, san, ply, disabled }) {
    const ariaLabel = `Move ${number}, ${colour}: ${san}`;
    const button = element(
      "button",
      { ariaLabel, disabled, onclick: () => this.#onPick(ply) },
      san,
    );
    const item = element("li", { className: colour }, button);
    item.dataset.number = String(number);
    return item;
  }

  /** @param {number} ply */
  #mark(ply) {
    this.#marked = ply;
    const buttons = [...this.#list.querySelectorAll("button")];
    for (const [index, button] of buttons.entries()) {
      button.ariaCurrent = index + 1 === ply ? "step" : null;
    }
    // Only the list scrolls: scrollIntoView would pull a phone's page away from the board.
    const top = buttons[ply - 1]?.parentElement?.offsetTop ?? 0;
    this.#list.scrollTop = top - this.#list.clientHeight / 2;
  }
}
