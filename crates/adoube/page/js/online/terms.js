// A form's choices for an online game, as a command takes them.

import { paceAsTyped } from "../pace-field.js";

/** @import { PaceField } from "../pace-field.js" */

/**
 * Such as "15+10 white rated". The time is always there, or the next game's clock would be meant.
 * @param {PaceField} field
 * @param {HTMLFormElement} form
 */
export function termsAsTyped(field, form) {
  const choices = new FormData(form);
  const switches = ["rated", "chess960"].filter((name) => choices.has(name));
  return [paceAsTyped(field.pace), choices.get("colour"), ...switches].join(" ");
}
