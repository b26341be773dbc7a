// A strip of WS2812B, which holds every pulse to the datasheet's limits.

/** @import { Wires } from "../bench/wires.js" */
/** @typedef {{ red: number, green: number, blue: number }} Colour */

/** The nominal times of a 0 and of a 1. */
const BITS = [
  { highNs: 400, lowNs: 850 },
  { highNs: 800, lowNs: 450 },
];
const TOLERANCE_NS = 150;
/** Newer parts need this long to latch. Older ones take less, so nothing in between is safe. */
const LATCH_NS = 280_000;

export class Strip {
  /** What the LEDs show. @type {Colour[]} */
  colours;
  /** How many whole pictures have arrived. */
  frames = 0;
  /** Every length of high pulse seen. @type {Set<number>} */
  highsNs = new Set();
  /** @type {number[]} */
  #bits = [];
  #edgeNs = -Infinity;
  #wires;

  /** @param {Wires} wires @param {number} pin @param {number} ledCount */
  constructor(wires, pin, ledCount) {
    this.#wires = wires;
    this.colours = Array(ledCount).fill({ red: 0, green: 0, blue: 0 });
    wires.onEdge(pin, (isHigh, ns) => {
      const lengthNs = ns - this.#edgeNs;
      this.#edgeNs = ns;
      if (isHigh) this.#endLow(lengthNs);
      else if (wires.drive(pin) === "low") this.#endHigh(lengthNs);
    });
    // A reset may cut a picture short.
    wires.onDrive(pin, (drive) => {
      if (drive === "floating") this.#bits = [];
    });
  }

  /** @param {number} ns */
  #endLow(ns) {
    const bit = this.#bits.at(-1);
    if (bit === undefined) {
      if (ns < LATCH_NS) this.#wires.complain(`the LEDs had only ${ns} ns to latch`);
    } else if (!isNear(ns, BITS[bit].lowNs)) {
      this.#wires.complain(`the LEDs' bit ${this.#bits.length}, a ${bit}, was low for ${ns} ns`);
    }
  }

  /** @param {number} ns */
  #endHigh(ns) {
    this.highsNs.add(Math.round(ns));
    const bit = BITS.findIndex(({ highNs }) => isNear(ns, highNs));
    if (bit < 0) this.#wires.complain(`the LEDs' bit ${this.#bits.length} was high for ${ns} ns`);
    this.#bits.push(Math.max(bit, 0));
    if (this.#bits.length < 24 * this.colours.length) return;

    const nextByte = () => Number.parseInt(this.#bits.splice(0, 8).join(""), 2);
    this.colours = this.colours.map(() => ({
      green: nextByte(),
      red: nextByte(),
      blue: nextByte(),
    }));
    this.frames += 1;
  }
}

/** @param {number} ns @param {number} nominalNs */
function isNear(ns, nominalNs) {
  // Rounded, since emulators count time in fractions of a nanosecond.
  return Math.abs(Math.round(ns) - nominalNs) <= TOLERANCE_NS;
}
