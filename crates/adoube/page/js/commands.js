// Reading the program's table of commands, which also says how each setting stands.

/** @import { View } from "./protocol.js" */

/**
 * @param {View} view
 * @param {string} id
 */
export function choicesOf({ commands }, id) {
  return commands.find((entry) => entry.id === id)?.choices ?? [];
}

/**
 * Whether things are as the line `ID VALUE` would make them.
 * @param {View} view
 * @param {string} id
 * @param {string} value
 */
export function isSet(view, id, value) {
  return choicesOf(view, id).some(({ line, chosen }) => chosen && line === `${id} ${value}`);
}
