// A room's game, as one visitor sees it.

import { phrase } from "../words.js";

/** @import { Colour } from "../protocol.js" */
/** @import { Party, State } from "./protocol.js" */

export class Game {
  /**
   * @param {State} state
   * @param {Party | null} party
   */
  constructor(state, party) {
    this.state = state;
    /** @type {Colour | null} Null for a watcher. */
    this.side = party && (party === "host" ? state.host : other(state.host));
    this.san = listed(state.san);
    this.hasBegun = state.white.name !== null && state.black.name !== null;
    this.isOn = this.hasBegun && state.ending === null;
    this.isOwnTurn = this.isOn && state.turn === this.side;
    this.needsName = this.side !== null && state[this.side].name === null;
    /** In UCI, for whichever side is to move. */
    this.legal = listed(state.legal);
  }

  /** @param {Colour} colour */
  nameOf(colour) {
    return this.state[colour].name ?? phrase("room.empty-seat");
  }
}

/**
 * @param {Colour} colour
 * @returns {Colour}
 */
export function other(colour) {
  return colour === "white" ? "black" : "white";
}

/** @param {string} moves */
function listed(moves) {
  return moves ? moves.split(" ") : [];
}
