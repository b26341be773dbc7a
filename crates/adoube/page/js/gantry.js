// The robot as if seen through the wood: its beam, its magnet, and the way it means to go.

import { byId, byIdAs } from "./dom.js";
import { translation } from "./squares.js";

/** @import { Board } from "./board.js" */
/** @import { Frame, Place } from "./protocol.js" */

export class Gantry {
  #element = byId("gantry");
  #beam = byId("beam");
  #carriage = byId("carriage");
  #nextPath = byIdAs("next-path", SVGPathElement);
  #laterPaths = byIdAs("later-paths", SVGPathElement);
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  /** @param {Frame | null} frame */
  show(frame) {
    this.#element.hidden = frame === null;
    if (!frame) return;
    const { magnet, moving, grips, tows, paths } = frame;
    this.#element.classList.toggle("moving", moving);
    this.#element.classList.toggle("grips", grips);
    this.#element.classList.toggle("tows", tows);
    this.#trace(this.#nextPath, paths.slice(0, 1));
    this.#trace(this.#laterPaths, paths.slice(1));

    this.#beam.hidden = this.#carriage.hidden = magnet === null;
    if (!magnet) return;
    const cell = this.#board.cellAt(magnet);
    this.#beam.style.translate = translation({ ...cell, row: 0 });
    this.#carriage.style.translate = translation(cell);
  }

  /**
   * @param {SVGPathElement} line
   * @param {Place[][]} paths
   */
  #trace(line, paths) {
    const strokes = paths.map((path) => {
      const cells = path.map((place) => this.#board.cellAt(place));
      return `M${cells.map(({ column, row }) => `${column} ${row}`).join("L")}`;
    });
    const drawing = strokes.join("");
    if (line.getAttribute("d") !== drawing) line.setAttribute("d", drawing);
  }
}
