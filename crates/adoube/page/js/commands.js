// Reading the program's table of commands, which also says how each setting stands.

/** @import { Dialogue } from "./protocol.js" */

/**
 * @param {Dialogue} dialogue
 * @param {string} id
 */
export function choicesOf({ commands }, id) {
  return commands.find((entry) => entry.id === id)?.choices ?? [];
}

/**
 * Whether things are as the line `ID VALUE` would make them.
 * @param {Dialogue} dialogue
 * @param {string} id
 * @param {string} value
 */
export function isSet(dialogue, id, value) {
  return choicesOf(dialogue, id).some(({ line, chosen }) => chosen && line === `${id} ${value}`);
}
