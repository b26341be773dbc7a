// The carriage that two motors move, with an end switch at the low end of each axis.

import { Switch } from "./switch.js";

/** @import { Wires } from "../bench/wires.js" */
/** @typedef {{ x: number, y: number }} Point In steps from where the end switches close. */

/** How far past its switch the carriage can go before it hits the frame. */
const OVERTRAVEL_STEPS = 4;

export class Carriage {
  /** Where it has been after each step of either motor. @type {(Point & { ns: number })[]} */
  path = [];
  /** @type {Point} */
  position;
  /** While this is set the motors turn, and the carriage stays. */
  isBeltOff = false;
  /** Called after each step. */
  onMove = () => {};
  #isBlocked = false;
  #ends;
  #isCoreXy;
  #wires;

  /**
   * @param {Wires} wires
   * @param {{ kinematics: "cartesian" | "corexy", ends: number[], start: Point }} build
   */
  constructor(wires, { kinematics, ends, start }) {
    this.#wires = wires;
    this.#isCoreXy = kinematics === "corexy";
    this.#ends = ends.map((pin) => new Switch(wires, pin));
    this.position = start;
    this.#pressSwitches();
  }

  /** @param {number} motor 0 or 1. @param {number} steps @param {number} ns */
  turn(motor, steps, ns) {
    // Each belt of a CoreXY moves the carriage diagonally, by half a step along both axes.
    const [dx, dy] = this.#isCoreXy ? [0.5, motor === 0 ? 0.5 : -0.5] : [1 - motor, motor];
    const moved = this.isBeltOff ? 0 : steps;
    const [x, y] = [this.position.x + dx * moved, this.position.y + dy * moved];
    this.position = { x, y };
    this.path.push({ x, y, ns });
    if (Math.min(x, y) < -OVERTRAVEL_STEPS) this.#wires.complain("the carriage hit the frame");
    this.#pressSwitches();
    this.onMove();
  }

  /** Closes the x end switch wherever the carriage is, as a trapped cable might. */
  pressEndSwitch() {
    this.#isBlocked = true;
    this.#pressSwitches();
  }

  #pressSwitches() {
    this.#ends[0].set(this.position.x <= 0 || this.#isBlocked);
    this.#ends[1].set(this.position.y <= 0);
  }
}
