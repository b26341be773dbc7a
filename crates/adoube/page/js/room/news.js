// What has changed from one state of a room to the next, for a screen reader.

import { phrase } from "../words.js";
import { other } from "./game.js";
import { guidance, OFFERS, offerText, statusText } from "./guidance.js";
import { endingText, lastMoveText, sanInWords } from "./wording.js";

/** @import { Game } from "./game.js" */

/**
 * @param {Game | null} before
 * @param {Game} after
 * @returns {string[]}
 */
export function newsOf(before, after) {
  if (before?.state.game !== after.state.game || before.hasBegun !== after.hasBegun) {
    const { prompt, status } = guidance(after);
    return after.needsName ? [] : [prompt.text, `${status}.`];
  }
  const hasEnded = after.state.ending && !before.state.ending;
  const mayNowClaim = after.side && after.state.mayClaim && !before.state.mayClaim;
  return [
    ...movesMade(before, after),
    ...(hasEnded ? [endingText(after)] : offersMade(before, after)),
    ...(mayNowClaim ? [phrase("room.may-claim")] : []),
    ...comingsAndGoings(before, after),
  ];
}

/**
 * Whether the visitor's own offer was turned down, which no state shows.
 * @param {Game | null} before
 * @param {Game} after
 */
export function isDeclined(before, { state, side, isOn }) {
  if (!side || !isOn || before?.state.game !== state.game) return false;
  const hasLapsed = OFFERS.some(
    (it) => before.state[`${it}Offer`] === side && !state[`${it}Offer`],
  );
  return hasLapsed && before.state.moves === state.moves;
}

/**
 * @param {Game} before
 * @param {Game} after
 */
function movesMade(before, after) {
  if (before.state.moves === after.state.moves) return [];
  if (!after.state.moves.startsWith(before.state.moves)) {
    return [phrase("room.taken-back"), `${statusText(after)}.`];
  }
  // More than one comes after a lost link.
  const missed = after.san.slice(before.san.length, -1).map((san) => `${sanInWords(san)}.`);
  return [...missed, lastMoveText(after)];
}

/**
 * @param {Game} before
 * @param {Game} after
 */
function offersMade(before, after) {
  const fresh = OFFERS.filter((it) => before.state[`${it}Offer`] !== after.state[`${it}Offer`]);
  return fresh.flatMap((offer) => offerText(after, offer) ?? []);
}

/**
 * @param {Game} before
 * @param {Game} after
 */
function comingsAndGoings(before, after) {
  if (!after.side || !after.hasBegun) return [];
  const opponent = other(after.side);
  const { connected } = after.state[opponent];
  if (connected === before.state[opponent].connected) return [];
  return [phrase(connected ? "room.is-back" : "room.has-gone", { name: after.nameOf(opponent) })];
}
