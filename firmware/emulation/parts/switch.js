// A button, ready switch or end switch between a pin and ground.

/** @import { Wires } from "../bench/wires.js" */

export class Switch {
  #wires;
  #pin;

  /** @param {Wires} wires @param {number} pin */
  constructor(wires, pin) {
    this.#wires = wires;
    this.#pin = pin;
  }

  /** @param {boolean} isClosed */
  set(isClosed) {
    this.#wires.hold(this.#pin, isClosed ? false : null);
  }
}
