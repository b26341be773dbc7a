// Tells a screen reader, and nobody else.

import { element } from "./dom.js";

/** By then a line has been picked up, and would only be in the way of somebody reading the page. */
const LINGER_MS = 10_000;

/** @type {Map<Element, {urgent: HTMLElement, polite: HTMLElement}>} */
const regions = new Map();

/** An open dialog silences all that is outside it, so each has live regions of its own. */
export function wireAnnouncer() {
  for (const parent of document.querySelectorAll("main, dialog")) {
    const [urgent, polite] = ["assertive", "polite"].map((ariaLive) => {
      return element("div", { className: "news unseen", ariaLive, ariaAtomic: "false" });
    });
    parent.append(urgent, polite);
    regions.set(parent, { urgent, polite });
  }
}

/**
 * Each line is a new element, so that one which is repeated is read again.
 * @param {string} text
 * @param {{interrupts?: boolean}} how
 */
export function announce(text, { interrupts = false } = {}) {
  const topmost = [...document.querySelectorAll("main, dialog[open]")].at(-1);
  const region = topmost && regions.get(topmost);
  const line = element("p", {}, text);
  region?.[interrupts ? "urgent" : "polite"].append(line);
  setTimeout(() => line.remove(), LINGER_MS);
}
