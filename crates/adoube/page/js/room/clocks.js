// The clocks beside the players' names. The room keeps the time; this only counts on between states.

import { announce } from "../announcer.js";
import { COLOURS } from "../art.js";
import { beep, LOW_TIME } from "../beeper.js";
import { digits, split } from "../digits.js";
import { byId, setText } from "../dom.js";
import { counted, phrase } from "../words.js";

/** @import { Colour } from "../protocol.js" */
/** @import { Game } from "./game.js" */
/** @import { Clock } from "./protocol.js" */

const TICK_MS = 100;
/** Time is low at a tenth of what there was, within these bounds. */
const LOW_MS = { least: 10_000, most: 60_000 };

export class Clocks {
  /** @type {Clock | null} */
  #clock = null;
  /** @type {Colour | null} */
  #side = null;
  #arrivedMs = 0;
  #ticker = 0;
  #hasWarned = false;

  /** @param {Game} game */
  show({ state: { clock }, side, san }) {
    this.#clock = clock;
    this.#side = side;
    this.#arrivedMs = performance.now();
    if (san.length === 0) this.#hasWarned = false;
    this.freeze();
    // An animation frame would not come in a hidden tab, where the warning matters most.
    if (clock?.running) this.#ticker = setInterval(() => this.#tick(), TICK_MS);
    this.#tick();
  }

  /** With no link there is no knowing whose time runs. */
  freeze() {
    clearInterval(this.#ticker);
  }

  /** Both times, in words. */
  read() {
    const clock = this.#clock;
    if (!clock) return phrase("room.untimed");
    const each = COLOURS.map((colour) => {
      const time = duration(this.#leftMs(clock, colour));
      return phrase("room.has-time", { side: phrase(`side.${colour}`), time });
    });
    return each.join(" ");
  }

  #tick() {
    const clock = this.#clock;
    for (const colour of COLOURS) {
      const timer = byId(`time-${colour}`);
      timer.hidden = !clock;
      if (!clock) continue;
      const leftMs = this.#leftMs(clock, colour);
      const isLow = leftMs < Math.min(Math.max(clock.baseS * 100, LOW_MS.least), LOW_MS.most);
      setText(timer, digits(leftMs));
      timer.classList.toggle("running", clock.running === colour);
      timer.classList.toggle("low", isLow);
      if (isLow && colour === this.#side && clock.running === colour) this.#warn(leftMs);
    }
  }

  /** @param {number} leftMs */
  #warn(leftMs) {
    if (this.#hasWarned) return;
    this.#hasWarned = true;
    beep(LOW_TIME);
    announce(phrase("room.low-time", { time: duration(leftMs) }), { interrupts: true });
  }

  /**
   * @param {Clock} clock
   * @param {Colour} colour
   */
  #leftMs(clock, colour) {
    const usedMs = clock.running === colour ? performance.now() - this.#arrivedMs : 0;
    return Math.max(0, clock[`${colour}Ms`] - usedMs);
  }
}

/**
 * Such as "4 minutes 53 seconds".
 * @param {number} ms
 */
function duration(ms) {
  const units = Object.entries(split(ms)).filter(([, count]) => count > 0);
  const parts = units.map(([unit, count]) => counted(`time.${unit}`, count));
  return parts.join(" ") || counted("time.seconds", 0);
}
