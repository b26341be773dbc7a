// The box for typing a move, and the questions that the page answers by itself.

import { announce } from "../announcer.js";
import { pieceName } from "../art.js";
import { byId, byIdAs, element, setChildren, setText } from "../dom.js";
import { readPlacement } from "../placement.js";
import { onShortcut } from "../shortcuts.js";
import { phrase, ROLES } from "../words.js";
import { statusText } from "./guidance.js";
import { lastMoveText, positionTexts, roleName } from "./wording.js";

/** @import { Clocks } from "./clocks.js" */
/** @import { Game } from "./game.js" */

/** @typedef {{id: string, key: string, answer: (game: Game) => string}} Question */

export class RoomTalk {
  #box = byIdAs("line", HTMLInputElement);
  /** @type {Game | null} */
  #game = null;

  /**
   * @param {(move: string) => void} play
   * @param {Clocks} clocks
   */
  constructor(play, clocks) {
    /** @type {Question[]} Each is a button and a key, and its label can be typed. */
    const questions = [
      { id: "last", key: "l", answer: (game) => `${lastMoveText(game)} ${statusText(game)}.` },
      { id: "position", key: "s", answer: (game) => positionTexts(game).join(" ") },
      { id: "clocks", key: "t", answer: () => clocks.read() },
    ];
    for (const { id, key, answer } of questions) {
      const onclick = () => this.#tell(answer);
      const properties = { className: "quiet", ariaKeyShortcuts: key.toUpperCase(), onclick };
      byId("questions").append(element("button", properties, phrase(`room.ask.${id}`)));
      onShortcut(key, onclick);
    }
    onShortcut("i", () => this.#box.focus());
    byId("skip-to-box").onclick = (event) => {
      // The address's fragment is the seat.
      event.preventDefault();
      this.#box.focus();
    };
    byId("line-form").onsubmit = (event) => {
      event.preventDefault();
      const text = this.#box.value.trim();
      this.#box.value = "";
      const asked = questions.find(({ id }) => {
        return [id, phrase(`room.ask.${id}`).toLowerCase()].includes(text.toLowerCase());
      });
      if (asked) this.#tell(asked.answer);
      else if (text) play(withEnglishLetters(text.replaceAll(" ", "")));
    };
  }

  /** @param {Game} game */
  show(game) {
    if (game.state.board !== this.#game?.state.board) setText(byId("answer"), "");
    this.#game = game;
    setChildren(byId("position"), positionTexts(game), (text) => element("p", {}, text));
  }

  /** @param {string} question As the board's keys ask it, such as "moves e2". */
  askOfSquare(question) {
    const [kind, square] = question.split(" ");
    this.#tell(({ state, legal }) => {
      const standing = readPlacement(state.board);
      if (kind === "square") {
        const piece = standing.get(square);
        return `${square}, ${piece ? pieceName(piece) : phrase("square.empty")}`;
      }
      const legs = legal.map((move) => ({ from: move.slice(0, 2), to: move.slice(2, 4) }));
      const moves = legs
        .filter(({ from, to }) => square === (kind === "moves" ? from : to))
        .map((leg) =>
          phrase("move.quiet", { ...leg, piece: roleName(standing.get(leg.from) ?? "p") }),
        );
      return moves.length > 0 ? `${[...new Set(moves)].join("; ")}.` : phrase("room.no-such-move");
    });
  }

  /** @param {Question["answer"]} answer */
  #tell(answer) {
    if (!this.#game) return;
    const text = answer(this.#game);
    setText(byId("answer"), text);
    announce(text, { interrupts: true });
  }
}

/**
 * The room reads only English letters. A small a to h at the start is a file, whatever the language.
 * @param {string} move
 */
function withEnglishLetters(move) {
  return move.replace(/^[^a-h]|(?<=[18]=?)\p{L}(?=[+#]?$)/gu, (typed) => {
    const isMeant = (/** @type {string} */ it) =>
      phrase(`letter.${ROLES[it]}`) === typed.toUpperCase();
    return [..."kqrbn"].find(isMeant)?.toUpperCase() ?? typed;
  });
}
