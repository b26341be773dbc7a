// What the lights mean, and how an LED looks through wood.

import { drawMark } from "./art.js";
import { byId, element } from "./dom.js";

/** @import { Meaning, View } from "./protocol.js" */

const GRADES = {
  best: "best",
  good: "good",
  inaccurate: "inaccurate",
  mistake: "mistake",
  blunder: "blunder",
};

const SIGNS = {
  lifted: "lifted",
  target: "can go here",
  capture: "can capture",
  missing: "missing piece",
  extra: "extra piece",
  from: "move from",
  to: "move to",
  hint: "hint",
  danger: "danger",
  check: "check",
  "low-time": "low on time",
  choice: "choose",
  winner: "winner",
  loser: "loser",
  drawn: "drawn",
  fault: "broken sensor",
};

/** @type {Record<Meaning | "fault", string>} */
export const MEANINGS = { ...SIGNS, ...GRADES };

/**
 * @param {View} view
 * @param {boolean} shapes Whether lights are drawn as shapes, without which there is nothing to explain.
 */
export function showLegends({ coach, interlude }, shapes) {
  const isGrading = Boolean(coach.white?.grades || coach.black?.grades) && interlude !== "puzzle";
  showLegend(byId("legend"), SIGNS, shapes);
  showLegend(byId("grades"), GRADES, shapes && isGrading);
}

/**
 * @param {HTMLElement} legend
 * @param {Partial<typeof MEANINGS>} meanings
 * @param {boolean} shown
 */
function showLegend(legend, meanings, shown) {
  legend.hidden = !shown;
  if (legend.childElementCount > 0) return;
  for (const [meaning, words] of Object.entries(meanings)) {
    const mark = drawMark(/** @type {Meaning} */ (meaning));
    legend.append(element("li", {}, element("span", { className: "swatch" }, mark), words));
  }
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
