// A player's hands. They pause by the chip's time, so the chip sees the same on any machine.

/** @import { Bench } from "../bench/bench.js" */

const PAUSE_MS = 200;
const KEY_DOWN_MS = 60;

/** a1 is 0, b1 is 1 and h8 is 63. @param {number} index */
export function squareName(index) {
  return "abcdefgh"[index % 8] + (Math.floor(index / 8) + 1);
}

const SQUARES = Array.from({ length: 64 }, (_, index) => squareName(index));

export class Hands {
  #bench;
  #sensors;

  /** @param {Bench} bench @param {{ set(sensor: number, isClosed: boolean): void }} sensors */
  constructor(bench, sensors) {
    this.#bench = bench;
    this.#sensors = sensors;
  }

  /** Puts pieces down all at once. @param {string} squares Such as "a1 e1". */
  place(squares) {
    for (const square of squares.split(" ")) this.#set(square, true);
  }

  /** @param {string} gestures Such as "-e2 +e4", which lifts a piece and puts it down. */
  async move(gestures) {
    for (const gesture of gestures.split(" ")) {
      this.#set(gesture.slice(1), gesture.startsWith("+"));
      await this.#bench.wait(PAUSE_MS);
    }
  }

  /** Presses keys, one after another. @param {string} squares Such as "e2 e4". */
  async press(squares) {
    for (const square of squares.split(" ")) {
      await this.tap({ set: (isClosed) => this.#set(square, isClosed) });
    }
  }

  /** @param {{ set(isClosed: boolean): void }} button */
  async tap(button) {
    button.set(true);
    await this.#bench.wait(KEY_DOWN_MS);
    button.set(false);
    await this.#bench.wait(PAUSE_MS);
  }

  /** @param {string} square @param {boolean} isClosed */
  #set(square, isClosed) {
    this.#sensors.set(SQUARES.indexOf(square), isClosed);
  }
}
