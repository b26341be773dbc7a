// Dark, high contrast and still: each as the system has it, unless its switch says otherwise.

import { recall, remember } from "./preferences.js";

/** @type {Record<string, string>} The style sheets know a look as a class of the root. */
const SYSTEM_QUERIES = {
  dark: "(prefers-color-scheme: dark)",
  contrast: "(prefers-contrast: more), (forced-colors: active)",
  still: "(prefers-reduced-motion: reduce)",
};

const { classList } = document.documentElement;

for (const look of Object.keys(SYSTEM_QUERIES)) {
  const toggle = [...document.querySelectorAll("input")].find((it) => it.dataset.look === look);
  // A page with no such switch has the look all the same.
  follow(look, toggle ?? document.createElement("input"));
}

/** Whether the viewer wants nothing to glide or blink. */
export function isStill() {
  return classList.contains("still");
}

/**
 * @param {string} look
 * @param {HTMLInputElement} toggle
 */
function follow(look, toggle) {
  const system = matchMedia(SYSTEM_QUERIES[look]);
  let chosen = recall(look);
  function apply() {
    toggle.checked = classList.toggle(look, chosen === null ? system.matches : chosen === "true");
  }
  toggle.onchange = () => {
    // Switching back to what the system has means following it again.
    chosen = toggle.checked === system.matches ? null : String(toggle.checked);
    remember(look, chosen);
    apply();
  };
  system.onchange = apply;
  apply();
}
