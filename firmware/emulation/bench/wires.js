// The wires between a chip's pins and the parts. They outlast a reset of the chip.

/** @import { Chip, Drive } from "../chips/chip.js" */

/** The most complaints kept. One fault usually repeats with every scan. */
const MAX_FAULTS = 10;

/**
 * @typedef {object} Wire
 * @property {Drive} drive What the chip does to it.
 * @property {boolean | null} held The level at which a part holds it, if any.
 * @property {boolean} hasPullUp Whether a resistor outside the chip pulls it up.
 * @property {boolean} isHigh
 * @property {((isHigh: boolean, ns: number) => void)[]} onEdge
 * @property {((drive: Drive, ns: number) => void)[]} onDrive
 */

export class Wires {
  /** What the parts found wrong with the way that they were driven. @type {string[]} */
  faults = [];
  /** @type {Map<number, Wire>} */
  #wires = new Map();
  /** @type {Chip | null} */
  #chip = null;
  #ns = 0;

  /** Joins a chip that has just been powered up. @param {Chip} chip @param {number} ns */
  attach(chip, ns) {
    this.#chip = chip;
    for (const [pin, wire] of this.#wires) {
      this.setDrive(pin, "floating", ns);
      chip.setInput(pin, wire.isHigh);
    }
  }

  /**
   * Takes a change that the chip made.
   * @param {number} pin
   * @param {Drive} drive
   * @param {number} ns
   */
  setDrive(pin, drive, ns) {
    const wire = this.#wire(pin);
    if (wire.drive === drive) return;
    wire.drive = drive;
    this.#ns = ns;
    for (const listener of wire.onDrive) listener(drive, ns);
    this.#settle(pin, wire);
  }

  /**
   * Holds a wire at a level, or lets go of it.
   * @param {number} pin
   * @param {boolean | null} isHigh
   */
  hold(pin, isHigh) {
    const wire = this.#wire(pin);
    if (wire.held === isHigh) return;
    wire.held = isHigh;
    this.#settle(pin, wire);
  }

  /** @param {number} pin */
  addPullUp(pin) {
    const wire = this.#wire(pin);
    wire.hasPullUp = true;
    this.#settle(pin, wire);
  }

  /** @param {number} pin */
  isHigh(pin) {
    return this.#wire(pin).isHigh;
  }

  /** @param {number} pin */
  drive(pin) {
    return this.#wire(pin).drive;
  }

  /** @param {number} pin @param {Wire["onEdge"][number]} listener */
  onEdge(pin, listener) {
    this.#wire(pin).onEdge.push(listener);
  }

  /** @param {number} pin @param {Wire["onDrive"][number]} listener */
  onDrive(pin, listener) {
    this.#wire(pin).onDrive.push(listener);
  }

  /** Notes something that would harm or confuse a real part. @param {string} fault */
  complain(fault) {
    if (this.faults.length < MAX_FAULTS) this.faults.push(`at ${this.#ns / 1e6} ms, ${fault}`);
  }

  /** @param {number} pin @param {Wire} wire */
  #settle(pin, wire) {
    const driven = wire.drive === "high" || wire.drive === "low" ? wire.drive === "high" : null;
    if (driven !== null && wire.held === !driven) {
      this.complain(`pin ${pin} is driven ${wire.drive} against a part`);
    }
    // A floating wire reads low, so a switch to ground whose pull-up was forgotten looks closed.
    const isHigh = driven ?? wire.held ?? (wire.hasPullUp || wire.drive === "pull-up");
    if (isHigh === wire.isHigh) return;
    wire.isHigh = isHigh;
    this.#chip?.setInput(pin, isHigh);
    for (const listener of wire.onEdge) listener(isHigh, this.#ns);
  }

  /** @param {number} pin */
  #wire(pin) {
    let wire = this.#wires.get(pin);
    if (!wire) {
      wire = {
        drive: "floating",
        held: null,
        hasPullUp: false,
        isHigh: false,
        onEdge: [],
        onDrive: [],
      };
      this.#wires.set(pin, wire);
    }
    return wire;
  }
}
