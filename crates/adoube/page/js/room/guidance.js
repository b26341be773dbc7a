// What a visitor is told of how the game stands, and the buttons that they are given.

import { counted, phrase } from "../words.js";
import { other } from "./game.js";
import { endingText, lastMoveText, pairingText } from "./wording.js";

/** @import { Guidance } from "../guide.js" */
/** @import { Action } from "../protocol.js" */
/** @import { Game } from "./game.js" */
/** @import { Request } from "./protocol.js" */

export const OFFERS = /** @type {const} */ (["draw", "takeback", "rematch"]);

/** The command of the button that asks for a name again. */
export const SIT = "room.sit";

/** @type {Record<string, Request>} What each button sends, by the key of its label. */
export const REQUESTS = {
  "button.offer": { type: "draw", yes: true },
  "button.accept": { type: "draw", yes: true },
  "button.decline": { type: "draw", yes: false },
  "button.ask-takeback": { type: "takeback", yes: true },
  "button.accept-takeback": { type: "takeback", yes: true },
  "button.decline-takeback": { type: "takeback", yes: false },
  "button.claim": { type: "claim" },
  "button.abort": { type: "abort" },
  "button.resign": { type: "resign" },
  "button.play-again": { type: "rematch" },
};

/**
 * @param {Game} game
 * @returns {Guidance}
 */
export function guidance(game) {
  const { state, side } = game;
  const offers = OFFERS.flatMap((offer) => offerText(game, offer) ?? []);
  const isAway = side && game.hasBegun && !state[other(side)].connected;
  const notes = [
    ...(isAway ? [phrase("room.has-gone", { name: game.nameOf(other(side)) })] : []),
    ...(state.watchers > 0 ? [counted("room.watchers", state.watchers)] : []),
  ];
  const tone = state.ending ? "over" : game.isOwnTurn || game.needsName ? "play" : "wait";
  const text = [promptText(game), ...offers].join(" ");
  const status = statusText(game);
  return { status, prompt: { text, tone }, notes, actions: actions(game), promotion: null };
}

/**
 * For a room that cannot be shown.
 * @param {"gone" | "full"} why
 * @returns {Guidance}
 */
export function apology(why) {
  const prompt = { text: phrase(`room.${why}`), tone: /** @type {const} */ ("fix") };
  return { status: phrase(`room.status.${why}`), prompt, notes: [], actions: [], promotion: null };
}

/**
 * @param {Game} game
 * @param {typeof OFFERS[number]} offer
 */
export function offerText(game, offer) {
  const offerer = game.state[`${offer}Offer`];
  if (!offerer) return null;
  const whose = offerer === game.side ? "own" : "other";
  return phrase(`room.${offer}.${whose}`, { name: game.nameOf(offerer) });
}

/** @param {Game} game */
export function statusText(game) {
  if (game.state.ending) return phrase("room.status.over");
  if (!game.hasBegun) return phrase("room.status.waiting");
  if (game.isOwnTurn) return phrase("room.status.own-turn");
  return phrase("room.status.turn", { name: game.nameOf(game.state.turn) });
}

/** @param {Game} game */
function promptText(game) {
  if (game.state.ending) return endingText(game);
  if (game.needsName) return phrase("room.invited", { name: game.nameOf(game.state.host) });
  if (!game.hasBegun) return phrase(game.side ? "room.awaiting-friend" : "room.awaiting-players");
  return game.state.last ? lastMoveText(game) : pairingText(game);
}

/** @param {Game} game */
function actions({ state, side, san, needsName, hasBegun }) {
  if (needsName) return [action(SIT, "prompt")];
  if (!side || !hasBegun) return [];
  if (state.ending)
    return state.rematchOffer === side ? [] : [action("button.play-again", "prompt")];
  const [opponent, haveBothMoved] = [other(side), san.length >= 2];
  const hasMoved = haveBothMoved || (san.length === 1 && state.turn === opponent);
  return [
    state.drawOffer === opponent && action("button.accept", "prompt"),
    state.drawOffer === opponent && action("button.decline", "prompt"),
    state.takebackOffer === opponent && action("button.accept-takeback", "prompt"),
    state.takebackOffer === opponent && action("button.decline-takeback", "prompt"),
    state.mayClaim && action("button.claim", "prompt"),
    haveBothMoved && !state.drawOffer && action("button.offer", "bar"),
    !haveBothMoved && action("button.abort", "bar", "button.sure.abort"),
    hasMoved && !state.takebackOffer && action("button.ask-takeback", "more"),
    haveBothMoved && action("button.resign", "more", "button.sure.resign"),
  ].filter((it) => it !== false);
}

/**
 * @param {string} command The key of its label.
 * @param {Action["place"]} place
 * @param {string} [sure] The key of a question to ask first.
 * @returns {Action}
 */
function action(command, place, sure) {
  return { label: phrase(command), command, place, sure: sure ? phrase(sure) : null };
}
