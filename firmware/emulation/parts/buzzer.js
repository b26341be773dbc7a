// A passive buzzer, which needs a square wave.

/** @import { Wires } from "../bench/wires.js" */

/** A longer rest than this ends a beep. */
const SILENCE_NS = 50e6;

export class Buzzer {
  /** When the pin rose, in each beep. @type {number[][]} */
  #beepsNs = [];

  /** @param {Wires} wires @param {number} pin */
  constructor(wires, pin) {
    let roseNs = -Infinity;
    wires.onEdge(pin, (isHigh, ns) => {
      if (!isHigh) return;
      if (ns - roseNs > SILENCE_NS) this.#beepsNs.push([]);
      this.#beepsNs.at(-1)?.push(ns);
      roseNs = ns;
    });
  }

  /** The pitch of each beep so far, by its typical run of eight waves: LEDs may interrupt it. */
  get pitchesHz() {
    return this.#beepsNs.map((risesNs) => {
      const runsNs = risesNs.slice(8).map((ns, index) => ns - risesNs[index]);
      return 8e9 / runsNs.sort((a, b) => a - b)[runsNs.length >> 1];
    });
  }
}
