// The choice of an online game's clock: a usual one, or any minutes and increment.

import { element, setText } from "./dom.js";
import { counted, phrase } from "./words.js";

/**
 * As a room's server reads it.
 * @typedef {"untimed" | {timed: {baseS: number, incrementS: number}} | {days: number}} Pace
 */

const OTHER = "other";
const USUAL = timed(15, 10);
const MOST_MINUTES = "180";
const MOST_INCREMENT_S = "180";

/** @type {Pace[]} */
export const CLOCKS = [timed(5, 3), timed(10, 0), timed(10, 5), USUAL, timed(30, 20), "untimed"];

export class PaceField {
  #select = element("select");
  #minutes = element("input", { type: "number", min: "1", max: MOST_MINUTES, value: "20" });
  #increment = element("input", { type: "number", min: "0", max: MOST_INCREMENT_S, value: "5" });
  #captions = [element("span"), element("span"), element("span")];
  #paces;

  /**
   * @param {HTMLElement} parent
   * @param {Pace[]} paces
   */
  constructor(parent, paces) {
    this.#paces = paces;
    this.#select.append(...paces.map(() => new Option()), new Option("", OTHER));
    this.#select.selectedIndex = paces.indexOf(USUAL);
    const [choice, ...numbers] = [this.#select, this.#minutes, this.#increment].map((input, at) => {
      return element("label", { className: "field" }, this.#captions[at], input);
    });
    const other = element("fieldset", { hidden: true, disabled: true }, ...numbers);
    this.#minutes.required = true;
    this.#select.onchange = () => {
      // Or a number that is out of sight could hold the form back.
      other.disabled = this.#select.value !== OTHER;
      other.hidden = other.disabled;
    };
    parent.append(choice, other);
    this.translate();
  }

  /** @returns {Pace} */
  get pace() {
    const chosen = this.#paces[this.#select.selectedIndex];
    return chosen ?? timed(Number(this.#minutes.value), Number(this.#increment.value));
  }

  translate() {
    const options = [...this.#paces.map(paceName), phrase("pace.other")];
    for (const [at, text] of options.entries()) setText(this.#select.options[at], text);
    for (const [at, key] of ["clock", "arbiter.minutes", "pace.increment"].entries()) {
      setText(this.#captions[at], phrase(key));
    }
  }
}

/**
 * Such as "15 minutes + 10 s a move".
 * @param {Pace} pace
 */
export function paceName(pace) {
  if (pace === "untimed") return phrase("new.no-clock");
  if ("days" in pace) return counted("pace.days", pace.days);
  const { baseS, incrementS: seconds } = pace.timed;
  const time = baseS % 60 ? counted("time.seconds", baseS) : counted("time.minutes", baseS / 60);
  return seconds > 0 ? phrase("pace.timed", { time, seconds }) : time;
}

/**
 * As it is typed in a command.
 * @param {Pace} pace
 */
export function paceAsTyped(pace) {
  if (pace === "untimed") return "none";
  return "days" in pace ? `${pace.days} days` : `${pace.timed.baseS / 60}+${pace.timed.incrementS}`;
}

/**
 * @param {number} minutes
 * @param {number} incrementS
 * @returns {Pace}
 */
function timed(minutes, incrementS) {
  return { timed: { baseS: minutes * 60, incrementS } };
}
