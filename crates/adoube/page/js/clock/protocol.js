// The messages of the stand-alone clock's socket, as types. Players are counted from 0.

/**
 * @typedef {object} Settings
 * @property {string[]} names As typed, so possibly empty.
 * @property {string[]} controls One for all, or one for each.
 * @property {{name: string, spelling: string}[]} presets
 */

/**
 * @typedef {object} Face
 * @property {"ready" | "running" | "paused" | "flagged" | "over"} phase
 * @property {string} language
 * @property {string} status
 * @property {number} turn
 * @property {boolean} canUndo
 * @property {Side[]} sides
 */

/**
 * @typedef {object} Side
 * @property {string} name
 * @property {string} digits
 * @property {number} seconds
 * @property {number} moves
 * @property {"fine" | "low" | "flagged" | "out"} state
 * @property {string} detail
 */

/**
 * @typedef {({type: "settings"} & Settings)
 *   | ({type: "face"} & Face)
 *   | {type: "set"}
 *   | {type: "refused", text: string}} Message
 */

/**
 * @typedef {{type: "set", names: string[], controls: string[]}
 *   | {type: "pause" | "resume" | "undo"}
 *   | {type: "press" | "dropOut", player: number}
 *   | {type: "addTime" | "setTime", player: number, ms: number}
 *   | {type: "setMoves", player: number, moves: number}} Request
 * @typedef {(request: Request) => void} Send
 */

export {};
