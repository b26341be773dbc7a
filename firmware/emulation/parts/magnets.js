// The two ways to take hold of a piece from below.

/** @import { Wires } from "../bench/wires.js" */

class Magnet {
  /** When it took hold and let go, by turns. @type {number[]} */
  changesNs = [];
  /** Called after each of those. */
  onChange = () => {};

  get isHolding() {
    return this.changesNs.length % 2 === 1;
  }

  /** @protected @param {boolean} isHolding @param {number} ns */
  set(isHolding, ns) {
    if (isHolding === this.isHolding) return;
    this.changesNs.push(ns);
    this.onChange();
  }
}

/** A coil behind a transistor, which a high level turns on. */
export class Electromagnet extends Magnet {
  /** @param {Wires} wires @param {number} pin */
  constructor(wires, pin) {
    super();
    wires.onEdge(pin, (isHigh, ns) => this.set(isHigh, ns));
  }
}

/** An interrupt may stretch a pulse by this much, which is about five degrees. */
const SERVO_TOLERANCE_US = 50;

/** A permanent magnet on a hobby servo's arm, which stays where the last pulse sent it. */
export class ServoMagnet extends Magnet {
  /** @param {Wires} wires @param {{ pin: number, upUs: number, downUs: number }} wiring */
  constructor(wires, { pin, upUs, downUs }) {
    super();
    let roseNs = 0;
    wires.onEdge(pin, (isHigh, ns) => {
      if (isHigh) {
        roseNs = ns;
        return;
      }
      // The host may take its pins back in the middle of a pulse.
      if (wires.drive(pin) !== "low") return;
      const pulseUs = (ns - roseNs) / 1000;
      const [isUp, isDown] = [upUs, downUs].map(
        (us) => Math.abs(pulseUs - us) <= SERVO_TOLERANCE_US,
      );
      if (isUp || isDown) this.set(isUp, ns);
      else wires.complain(`the servo got a pulse of ${pulseUs} µs`);
    });
  }
}
