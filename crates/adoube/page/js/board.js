// The 64 buttons, with their names, lights and coordinates.

import { drawMark, pieceName } from "./art.js";
import { byId, element, setChildren } from "./dom.js";
import { shine } from "./lights.js";
import { isStill } from "./looks.js";
import { cellOf, SQUARES, squareAt } from "./squares.js";
import { phrase } from "./words.js";

/** @import { Colour, Lights, Piece, Place, Square } from "./protocol.js" */
/** @import { Cell } from "./squares.js" */

/** @typedef {{x: number, y: number}} Point In pixels from the corner of the window. */

const EIGHT = [0, 1, 2, 3, 4, 5, 6, 7];
/** The parking room is drawn this much shorter, so that a figure at its end stays inside it. */
const PARKING_INSET = 0.07;

export class Board {
  /** @type {Colour} */
  nearSide = "white";
  #surface = byId("board");
  /** How much narrower the parking room is drawn than it is. */
  #squeeze = 1;
  #tiles = Object.fromEntries(SQUARES.map((square) => [square, makeTile(square)]));
  /** The board is one stop for the Tab key, and the arrows do the rest. */
  #tabStop = this.#tiles.e2.button;
  /** @type {string[]} */
  #leds = [];
  /** @type {Lights} Those whose meaning is drawn as a shape, so that their blinking can be spared. */
  #shaped = {};

  constructor() {
    this.#tabStop.tabIndex = 0;
    for (const { button } of Object.values(this.#tiles)) {
      button.onfocus = () => {
        this.#tabStop.tabIndex = -1;
        this.#tabStop = button;
        button.tabIndex = 0;
      };
    }
    this.#layOut();
  }

  /** @param {Colour} nearSide */
  face(nearSide) {
    if (nearSide === this.nearSide) return;
    this.nearSide = nearSide;
    this.#layOut();
  }

  /** @param {number} parking The width of the robot's parking room, in squares. */
  measure(parking) {
    const drawn = (8 * byId("wing").offsetWidth) / this.#surface.offsetWidth;
    this.#squeeze = parking > 0 ? drawn / parking : 1;
  }

  /**
   * @param {object} scene
   * @param {Piece[]} scene.pieces
   * @param {Lights} scene.lights
   * @param {Square[]} scene.faults
   * @param {boolean} scene.shapes Whether lights are drawn as shapes as well as named.
   */
  show({ pieces, lights, faults, shapes }) {
    for (const [square, { button, marks }] of Object.entries(this.#tiles)) {
      const here = pieces.filter((piece) => piece.square === square);
      const light = lights[square] ? [lights[square]] : [];
      const fault = faults.includes(square) ? [/** @type {const} */ ("fault")] : [];
      const contents = here.length > 0 ? here.map(describe) : [phrase("square.empty")];
      const meanings = [...light, ...fault].map((meaning) => phrase(`light.${meaning}`));
      const name = [square, ...contents, ...meanings].join(", ");
      if (button.ariaLabel !== name) button.ariaLabel = name;
      button.classList.toggle("occupied", here.length > 0);
      setChildren(marks, shapes ? [...light, ...fault] : fault, drawMark);
    }
    this.#shaped = shapes ? lights : {};
    if (isStill()) this.shine(this.#leds);
  }

  /** @param {Square[]} squares Those to pick out without an LED. */
  tint(squares) {
    for (const [square, { button }] of Object.entries(this.#tiles)) {
      button.classList.toggle("tinted", squares.includes(square));
    }
  }

  /** @param {string[]} leds */
  shine(leds) {
    this.#leds = leds;
    for (const [index, square] of SQUARES.entries()) {
      const isBetweenBlinks = leds[index] === "#000000" && square in this.#shaped;
      if (!(isBetweenBlinks && isStill())) shine(this.#tiles[square].glow, leds[index]);
    }
  }

  /** @param {Square} [square] The one that last had the focus, unless given. */
  focus(square) {
    (square ? this.#tiles[square].button : this.#tabStop).focus();
  }

  /**
   * The square that a step leads to, stopping at the edge.
   * @param {Square} from
   * @param {Cell} step
   */
  squareBeside(from, step) {
    const { column, row } = cellOf(from, this.nearSide);
    const next = { column: onBoard(column + step.column), row: onBoard(row + step.row) };
    return squareAt(next, this.nearSide) ?? from;
  }

  /**
   * The cell, whole or not, on the board or off it, whose middle is at this point.
   * @param {Point} point
   * @returns {Cell}
   */
  cellAround({ x, y }) {
    const { left, top, width } = this.#surface.getBoundingClientRect();
    return { column: ((x - left) / width) * 8 - 0.5, row: ((y - top) / width) * 8 - 0.5 };
  }

  /**
   * The cell whose middle is at this place.
   * @param {Place} place
   * @returns {Cell}
   */
  cellAt([x, y]) {
    const edge = Math.min(Math.max(x, 0), 8);
    const across = edge + (x - edge) * this.#squeeze;
    const up = y + (4 - y) * PARKING_INSET * Math.min(3 * Math.abs(x - edge), 1);
    if (this.nearSide === "white") return { column: across - 0.5, row: 7.5 - up };
    return { column: 7.5 - across, row: up - 0.5 };
  }

  /** @param {Point} point */
  squareUnder(point) {
    const { column, row } = this.cellAround(point);
    return squareAt({ column: column + 0.5, row: row + 0.5 }, this.nearSide);
  }

  /** Reading order follows the screen, so turning the board round reorders the buttons. */
  #layOut() {
    const grid = EIGHT.map((row) =>
      EIGHT.flatMap((column) => squareAt({ column, row }, this.nearSide) ?? []),
    );
    const rows = grid.map((row) =>
      element("div", { role: "row" }, ...row.map((square) => this.#tiles[square].cell)),
    );
    byId("squares").replaceChildren(...rows);
    byId("files").replaceChildren(...grid[0].map((square) => element("span", {}, square[0])));
    byId("ranks").replaceChildren(...grid.map(([square]) => element("span", {}, square[1])));
    byId("table").dataset.near = this.nearSide;
  }
}

/** @param {Square} square */
function makeTile(square) {
  const glow = element("span", { className: "glow" });
  const marks = element("span");
  const button = element("button", { type: "button", className: "square", tabIndex: -1 });
  button.append(glow, marks);
  button.ariaLabel = square;
  button.dataset.square = square;
  return { cell: element("div", { role: "gridcell" }, button), button, glow, marks };
}

/** @param {Piece} piece */
function describe({ piece, place }) {
  const name = pieceName(piece);
  return place === "hand" ? phrase("square.in-hand", { piece: name }) : name;
}

/** @param {number} index */
function onBoard(index) {
  return Math.min(Math.max(index, 0), 7);
}
