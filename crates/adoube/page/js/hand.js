// This viewer's hand. It sends gestures, and shows their outcome before the program reports it.

import { announce } from "./announcer.js";
import { pieceName } from "./art.js";
import { askPromotion } from "./promotion.js";
import { phrase } from "./words.js";

/** @import { Point } from "./board.js" */
/** @import { ShownPiece } from "./piece-layer.js" */
/** @import { Letter, Piece, Send, Square, View } from "./protocol.js" */

/**
 * @typedef {object} Grip
 * @property {number} id
 * @property {Letter} piece
 * @property {Square | null} home Where it was lifted from. Null is the tray, here and below.
 * @property {Square | null} above Where it hovers.
 * @property {Square | null} touching The square whose sensor it slides on, if any.
 * @property {Point | null} point Where it is being dragged.
 * @property {boolean} reported Whether the program has shown it in hand.
 */

/**
 * A piece that was put down here, and that the program's slower hand has yet to put there.
 * @typedef {object} Landing
 * @property {Square | null} square
 * @property {boolean} left Whether it has been seen elsewhere: one put back seems there at first.
 */

/**
 * What a pointer and the keys need of a hand. One that is told the legal moves has `targets`.
 * @typedef {Pick<Hand, "pieces" | "lift" | "carry" | "put" | "putBack">
 *   & {grip: Pick<Grip, "id" | "piece" | "home"> | null, targets?: Square[]}} Mover
 */

/** Once no piece has stirred for this long, the program's word stands. */
const PATIENCE_MS = 2500;

export class Hand {
  /** Whether the program says which piece is lifted. */
  liftsAreNamed = false;
  /** @type {Grip | null} */
  grip = null;
  /** @type {Map<number, Landing>} */
  #landings = new Map();
  /** @type {View | null} */
  #view = null;
  #patience = 0;
  #send;
  #onChange;

  /**
   * @param {Send} send
   * @param {() => void} onChange
   */
  constructor(send, onChange) {
    this.#send = send;
    this.#onChange = onChange;
  }

  /** @returns {ShownPiece[]} Every piece, where this viewer should see it. */
  get pieces() {
    return (this.#view?.pieces ?? []).map((piece) => {
      if (piece.id === this.grip?.id) {
        const { above, point } = this.grip;
        return { ...piece, place: "hand", square: above, point };
      }
      const landing = this.#landings.get(piece.id);
      if (!landing) return piece;
      const { square } = landing;
      return { ...piece, place: square ? "board" : "tray", square, landing: true };
    });
  }

  /** @param {View} view */
  follow(view) {
    if (JSON.stringify(view.pieces) !== JSON.stringify(this.#view?.pieces)) this.#bePatient();
    this.#view = view;
    this.#checkLandings();
    this.#checkGrip();
  }

  /** Forgets what the program has not confirmed. */
  letGo() {
    this.grip = null;
    this.#landings.clear();
  }

  /** @param {Piece} piece */
  lift({ id, piece, square }) {
    const where = { home: square, above: square, touching: null, point: null };
    this.grip = { id, piece, ...where, reported: false };
    this.#send({ type: "lift", id });
    // The program may name a piece that leaves a square, and once is enough.
    const isNamed = square !== null && this.liftsAreNamed;
    if (!isNamed) announce(phrase("hand.lifted", { piece: pieceName(piece) }));
    this.#onChange();
  }

  /**
   * @param {Square | null} square
   * @param {{point: Point | null, pressed: boolean}} how A pressed piece slides on any board.
   */
  carry(square, { point, pressed }) {
    if (!this.grip) return;
    const touching = pressed || this.#view?.rig?.slide ? square : null;
    if (touching !== this.grip.touching) {
      this.#send({ type: "over", id: this.grip.id, square: touching });
    }
    Object.assign(this.grip, { above: square, touching, point });
    this.#onChange();
  }

  /** @param {Square | null} square */
  async put(square) {
    const { grip } = this;
    const promotion = this.#view?.promotion;
    if (square && grip?.piece.toLowerCase() === "p" && promotion?.squares.includes(square)) {
      Object.assign(grip, { above: square, point: null });
      this.#onChange();
      const command = await askPromotion(promotion);
      if (this.grip !== grip) return;
      if (command === null) return this.putBack();
      this.#send({ type: "command", command });
    }
    this.#release(square);
  }

  putBack() {
    if (this.grip) this.#release(this.grip.home);
  }

  /** @param {Square | null} square */
  #release(square) {
    if (!this.grip) return;
    const { id, piece } = this.grip;
    const victim = this.pieces.find((other) => other.place === "board" && other.square === square);
    if (victim) this.#landings.set(victim.id, { square: null, left: false });
    this.#landings.set(id, { square, left: false });
    this.grip = null;
    this.#checkLandings();
    this.#bePatient();
    this.#send({ type: "put", id, square });
    const slots = { piece: pieceName(piece), square: square ?? "" };
    announce(phrase(square ? "hand.put" : "hand.put-away", slots));
    this.#onChange();
  }

  #checkLandings() {
    for (const [id, landing] of this.#landings) {
      const piece = this.#reported(id);
      const there =
        piece?.place === (landing.square ? "board" : "tray") && piece.square === landing.square;
      if (!piece || (there && landing.left)) this.#landings.delete(id);
      else if (!there) landing.left = true;
    }
  }

  /** Lets go of a piece that another hand has taken over and put down. */
  #checkGrip() {
    if (!this.grip || this.#landings.has(this.grip.id)) return;
    const piece = this.#reported(this.grip.id);
    if (piece?.place === "hand") this.grip.reported = true;
    else if (!piece || this.grip.reported) this.grip = null;
  }

  #bePatient() {
    clearTimeout(this.#patience);
    this.#patience = setTimeout(() => {
      this.#landings.clear();
      this.#onChange();
    }, PATIENCE_MS);
  }

  /** @param {number} id */
  #reported(id) {
    return this.#view?.pieces?.find((piece) => piece.id === id);
  }
}
