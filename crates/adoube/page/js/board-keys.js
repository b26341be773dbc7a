// Finding one's way round the board by keys, and asking about the square that has the focus.

import { announce } from "./announcer.js";
import { byId } from "./dom.js";
import { isFree, onShortcut } from "./shortcuts.js";
import { spotOf } from "./spot.js";
import { SQUARES } from "./squares.js";
import { phrase, ROLES } from "./words.js";

/** @import { Board } from "./board.js" */
/** @import { Mover } from "./hand.js" */
/** @import { Piece, Square } from "./protocol.js" */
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

/** @type {Partial<Record<string, string>>} The command that is typed, before the square. */
const QUESTIONS = { o: "square", m: "moves", x: "attacks" };

/**
 * @param {Board} board
 * @param {Mover} hand
 * @param {() => Piece[]} shownPieces
 * @param {(line: string) => void} ask
 */
export function followBoardKeys(board, hand, shownPieces, ask) {
  onShortcut("g", () => board.focus());
  byId("skip-to-board").onclick = (event) => {
    event.preventDefault();
    board.focus();
  };

  byId("squares").addEventListener("keydown", (event) => {
    const from = spotOf(event)?.square;
    if (!from || !isFree(event)) return;
    const [step, letter] = [STEPS[event.key], event.key.toLowerCase()];
    // With Shift a digit's key gives some other sign, which depends on the keyboard.
    const digit = event.code.match(/^(?:Digit|Numpad)([1-8])$/)?.[1];

    if (step) {
      const to = board.squareBeside(from, step);
      if (to === from) announce(phrase("board.edge"));
      goTo(to, event.shiftKey);
    } else if (digit) {
      goTo(event.shiftKey ? SQUARES[Number(digit) - 1][0] + from[1] : from[0] + digit);
    } else if (letter in ROLES) {
      const to = nextPiece(shownPieces(), letter, from, event.shiftKey);
      if (to) goTo(to);
      else announce(phrase("board.none"));
    } else if (QUESTIONS[letter]) ask(`${QUESTIONS[letter]} ${from}`);
    else return;
    event.preventDefault();
  });

  /** @param {Square} square */
  function goTo(square, pressed = false) {
    board.focus(square);
    hand.carry(square, { point: null, pressed });
  }
}

/**
 * The next square with this kind of piece, of either side, going from a1 to h8 and round again.
 * @param {Piece[]} pieces
 * @param {string} letter
 * @param {Square} from
 * @param {boolean} backwards
 */
function nextPiece(pieces, letter, from, backwards) {
  const order = backwards ? SQUARES.toReversed() : SQUARES;
  const next = order.indexOf(from) + 1;
  const kind = pieces.filter(
    ({ piece, place }) => place === "board" && piece.toLowerCase() === letter,
  );
  const onwards = [...order.slice(next), ...order.slice(0, next)];
  return onwards.find((square) => kind.some((piece) => piece.square === square));
}
