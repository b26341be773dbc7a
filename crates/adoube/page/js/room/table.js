// A room's board, its pieces and the players' names.

import { COLOURS, colourOf } from "../art.js";
import { Board } from "../board.js";
import { followBoardKeys } from "../board-keys.js";
import { byId, setText } from "../dom.js";
import { followKeyboard } from "../keyboard.js";
import { PieceLayer } from "../piece-layer.js";
import { rearrange } from "../placement.js";
import { followPointer } from "../pointer.js";
import { other } from "./game.js";
import { RoomHand } from "./hand.js";

/** @import { Lights, Piece } from "../protocol.js" */
/** @import { Game } from "./game.js" */

export class RoomTable {
  #element = byId("table");
  #board = new Board();
  #layer = new PieceLayer(this.#board);
  /** @type {Game | null} */
  #game = null;
  /** @type {Piece[]} */
  #pieces = [];
  #mayMove = false;
  #flipped = false;
  #hand;

  /**
   * @param {(move: string) => void} play
   * @param {(question: string) => void} ask Such as "moves e2".
   */
  constructor(play, ask) {
    this.#hand = new RoomHand(play, () => this.#draw());
    followPointer(this.#element, this.#board, this.#hand, () => this.#mayMove);
    followKeyboard(this.#element, this.#hand, () => this.#mayMove);
    followBoardKeys(this.#board, this.#hand, () => this.#pieces, ask);
    byId("flip").onclick = () => {
      this.#flipped = !this.#flipped;
      this.#draw();
    };
  }

  /**
   * @param {Game} game
   * @param {object} standing
   * @param {string} [standing.sent] A move that the room has yet to show.
   * @param {boolean} standing.isLinked
   */
  show(game, { sent, isLinked }) {
    if (game.side !== this.#game?.side) this.#flipped = false;
    this.#game = game;
    this.#mayMove = isLinked && game.isOn && game.side !== null && !sent;
    const placed = rearrange(this.#pieces, game.state.board).filter(({ square }) => square);
    this.#pieces = sent && game.legal.includes(sent) ? foreseen(placed, sent) : placed;
    this.#hand.follow(game, this.#pieces);
    if (!this.#mayMove) this.#hand.grip = null;
    this.#element.classList.toggle("idle", !(this.#mayMove && game.isOwnTurn));

    for (const colour of COLOURS) {
      const { name, connected } = game.state[colour];
      const player = byId(`player-${colour}`);
      setText(player, game.nameOf(colour));
      player.classList.toggle("to-move", game.isOn && game.state.turn === colour);
      byId(`absence-${colour}`).hidden = name === null || connected;
    }
    this.#draw();
  }

  #draw() {
    if (!this.#game) return;
    const { side, state } = this.#game;
    const { pieces, grip } = this.#hand;
    const near = side ?? "white";
    this.#board.face(this.#flipped ? other(near) : near);
    this.#layer.show(pieces);
    this.#board.show({ pieces, lights: this.#lights(), faults: [], shapes: true });
    this.#board.tint(state.last ? [state.last.from, state.last.to] : []);
    this.#element.classList.toggle("holding", grip !== null);
  }

  #lights() {
    const { grip, targets } = this.#hand;
    const { last, check } = this.#game?.state ?? {};
    /** @type {Lights} */
    const lights = last ? { [last.from]: "from", [last.to]: "to" } : {};
    if (check) lights[check] = "check";
    if (!grip) return lights;
    lights[grip.home] = "lifted";
    for (const target of targets) {
      const there = this.#pieces.find(({ square }) => square === target);
      const isPrey = there && colourOf(there.piece) !== colourOf(grip.piece);
      lights[target] = isPrey ? "capture" : "target";
    }
    return lights;
  }
}

/**
 * The piece stays where it was put, and does not spring back while the room is asked.
 * @param {Piece[]} pieces
 * @param {string} move
 */
function foreseen(pieces, move) {
  const [from, to] = [move.slice(0, 2), move.slice(2, 4)];
  return pieces.map((piece) => (piece.square === from ? { ...piece, square: to } : piece));
}
