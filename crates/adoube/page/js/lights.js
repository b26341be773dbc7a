// What the lights mean, and how an LED looks through wood.

import { drawMark } from "./art.js";
import { byId, element } from "./dom.js";

/** @import { Meaning } from "./protocol.js" */

/** @type {Record<Meaning | "fault", string>} */
export const MEANINGS = {
  lifted: "lifted",
  target: "can go here",
  capture: "can capture",
  missing: "missing piece",
  extra: "extra piece",
  from: "move from",
  to: "move to",
  hint: "hint",
  check: "check",
  choice: "choose",
  winner: "winner",
  loser: "loser",
  drawn: "drawn",
  fault: "broken sensor",
};

/** @param {boolean} shown */
export function showLegend(shown) {
  const legend = byId("legend");
  legend.hidden = !shown;
  if (legend.childElementCount > 0) return;
  for (const [meaning, words] of Object.entries(MEANINGS)) {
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
