// The messages of a room, as types.

/** @import { Colour, Letter, Square } from "../protocol.js" */

/**
 * @typedef {object} State
 * @property {number} game
 * @property {Colour} host
 * @property {Player} white
 * @property {Player} black
 * @property {number} watchers
 * @property {boolean} chess960
 * @property {string} moves In UCI, with spaces between, as are `san` and `legal`.
 * @property {string} san
 * @property {string} legal
 * @property {string} board
 * @property {Colour} turn
 * @property {Square | null} check
 * @property {LastMove | null} last
 * @property {Clock | null} clock
 * @property {string | null} ending Such as "1-0 checkmate".
 * @property {Colour | null} drawOffer
 * @property {Colour | null} takebackOffer
 * @property {Colour | null} rematchOffer
 * @property {boolean} mayClaim
 */

/**
 * @typedef {object} LastMove
 * @property {Letter} piece
 * @property {Square} from
 * @property {Square} to
 * @property {Letter | null} took
 * @property {Letter | null} became
 * @property {boolean} castles
 */

/**
 * @typedef {object} Clock
 * @property {number} baseS
 * @property {number} incrementS
 * @property {number} whiteMs
 * @property {number} blackMs
 * @property {Colour | null} running
 */

/**
 * @typedef {"host" | "guest"} Party
 * @typedef {{name: string | null, connected: boolean}} Player
 * @typedef {{id: number, party: Party, name: string, text: string}} ChatLine
 * @typedef {{type: "move", game: number, ply: number, move: string}} Move
 */

/**
 * @typedef {{type: "welcome", party: Party | null}
 *   | ({type: "state"} & State)
 *   | {type: "chat", lines: ChatLine[]}
 *   | {type: "refused", why: string, ply: number | null}
 *   | {type: "pong"}} Message
 */

/**
 * @typedef {Move
 *   | {type: "name", name: string}
 *   | {type: "draw" | "takeback", yes: boolean}
 *   | {type: "claim" | "abort" | "resign" | "rematch" | "ping"}
 *   | {type: "chat", text: string}} Request
 */

export {};
