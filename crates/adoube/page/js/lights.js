// What the lights mean, and how an LED looks through wood.

import { drawMark } from "./art.js";
import { byId, element, setChildren } from "./dom.js";
import { phrase } from "./words.js";

/** @import { Meaning, View } from "./protocol.js" */

/** @type {Meaning[]} */
const GRADES = ["best", "good", "inaccurate", "mistake", "blunder"];

/** @type {(Meaning | "fault")[]} */
const SIGNS = [
  "lifted",
  "target",
  "capture",
  "missing",
  "extra",
  "from",
  "to",
  "hint",
  "danger",
  "check",
  "low-time",
  "choice",
  "winner",
  "loser",
  "drawn",
  "fault",
];

/**
 * @param {View} view
 * @param {boolean} shapes Whether lights are drawn as shapes, without which there is nothing to explain.
 */
export function showLegends({ coach, interlude }, shapes) {
  const isGrading = Boolean(coach.white?.grades || coach.black?.grades) && interlude !== "puzzle";
  byId("lights").hidden = !shapes;
  showLegend(byId("legend"), SIGNS, shapes);
  showLegend(byId("grades"), GRADES, shapes && isGrading);
}

/**
 * @param {HTMLElement} legend
 * @param {(Meaning | "fault")[]} meanings
 * @param {boolean} shown
 */
function showLegend(legend, meanings, shown) {
  legend.hidden = !shown;
  setChildren(legend, meanings, (meaning) => {
    const swatch = element("span", { className: "swatch" }, drawMark(meaning));
    return element("li", {}, swatch, phrase(`light.${meaning}`));
  });
}

/**
 * @param {HTMLElement} lamp
 * @param {string | null} [led] As "#rrggbb".
 */
export function shine({ style }, led) {
  const glow = led ? glowOf(led) : null;
  // A light that goes out keeps its colour while it fades.
  if (glow) style.color = glow.colour;
  style.opacity = String(glow?.strength ?? 0);
}

/**
 * A dim LED gives less light, not darker light, so its brightness becomes opacity.
 * @param {string} led As "#rrggbb".
 * @returns {{colour: string, strength: number} | null} Null when it is off.
 */
function glowOf(led) {
  const channels = [1, 3, 5].map((at) => Number.parseInt(led.slice(at, at + 2), 16));
  const peak = Math.max(...channels);
  if (peak === 0) return null;
  const full = channels.map((channel) => Math.round((channel * 255) / peak));
  return { colour: `rgb(${full.join(" ")})`, strength: Math.sqrt(peak / 255) };
}
