// Stepper motors, each of which calls back with +1 or -1 for every step that it turns.

/** @import { Wires } from "../bench/wires.js" */
/** @typedef {(steps: number, ns: number) => void} OnStep */

/** What a DRV8825, the slowest of the usual drivers, needs. */
const SHORTEST_STEP_NS = 1900;
const DIRECTION_SET_UP_NS = 650;

/**
 * A motor behind a step/direction driver that is enabled by a low level.
 * @param {Wires} wires
 * @param {{ step: number, direction: number, enable: number }} pins
 * @param {OnStep} onStep
 */
export function wireDriver(wires, { step, direction, enable }, onStep) {
  let [roseNs, turnedNs] = [-Infinity, -Infinity];
  wires.onEdge(direction, (_, ns) => {
    turnedNs = ns;
  });
  wires.onEdge(step, (isHigh, ns) => {
    if (!isHigh) {
      if (ns - roseNs < SHORTEST_STEP_NS) wires.complain(`a step lasted only ${ns - roseNs} ns`);
      return;
    }
    roseNs = ns;
    if (ns - turnedNs < DIRECTION_SET_UP_NS) wires.complain("a step came before its direction");
    if (!wires.isHigh(enable)) onStep(wires.isHigh(direction) ? 1 : -1, ns);
  });
}

/**
 * A bipolar motor on the four inputs of an L293D, driven in full steps.
 * @param {Wires} wires
 * @param {number[]} pins Both ends of one coil, then both ends of the other.
 * @param {OnStep} onStep
 */
export function wireCoils(wires, pins, onStep) {
  const phases = ["1010", "0110", "0101", "1001"];
  let rotor = 0;
  for (const pin of pins) {
    wires.onEdge(pin, (_, ns) => {
      const field = phases.indexOf(pins.map((pin) => Number(wires.isHigh(pin))).join(""));
      // The pins change one by one, and the rotor is too heavy to follow the states in between.
      if (field < 0 || field === rotor) return;
      const ahead = (field - rotor + 4) % 4;
      if (ahead === 2) wires.complain("a motor's field skipped a step");
      else onStep(ahead === 1 ? 1 : -1, ns);
      rotor = field;
    });
  }
}
