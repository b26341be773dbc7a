// 64 switches on a chain of eight CD4021B or 74HC165.

/** @import { Wires } from "../bench/wires.js" */

/** The CD4021B at 5 V is the slower of the two, and needs less than this. */
const SHORTEST_PULSE_NS = 200;

export class ShiftRegisters {
  /** When each scan began. @type {number[]} */
  scansNs = [];
  /** @type {boolean[]} */
  #isClosed = Array(64).fill(false);

  /**
   * @param {Wires} wires
   * @param {object} wiring
   * @param {"cd4021" | "74hc165"} wiring.kind
   * @param {number} wiring.latch
   * @param {number} wiring.clock
   * @param {number} wiring.data
   * @param {"low" | "high"} wiring.closed The level of an input whose switch is closed.
   */
  constructor(wires, { kind, latch, clock, data, closed }) {
    const isLoading = () => wires.isHigh(latch) === (kind === "cd4021");
    /** @type {boolean[]} */
    let bits = [];

    wires.onEdge(latch, (_, ns) => {
      bits = this.#isClosed.map((isClosed) => isClosed === (closed === "high"));
      wires.hold(data, bits[0]);
      if (!isLoading()) this.scansNs.push(ns);
    });
    wires.onEdge(clock, (isHigh) => {
      if (!isHigh || isLoading()) return;
      bits.shift();
      // The serial input of the last register is grounded.
      wires.hold(data, bits[0] ?? false);
    });

    for (const pin of [latch, clock]) {
      let edgeNs = -Infinity;
      wires.onEdge(pin, (_, ns) => {
        const isDriven = wires.drive(pin) !== "floating";
        if (isDriven && ns - edgeNs < SHORTEST_PULSE_NS) {
          wires.complain(`a register's pin ${pin} got a pulse of only ${ns - edgeNs} ns`);
        }
        edgeNs = ns;
      });
    }
  }

  /** @param {number} sensor In the order that the bits come out. @param {boolean} isClosed */
  set(sensor, isClosed) {
    this.#isClosed[sensor] = isClosed;
  }
}
