// Each player's side of the clock: one large button.

import { byId, element, setChildren, setText } from "../dom.js";

/** @import { Face } from "./protocol.js" */

const PARTS = /** @type {const} */ (["name", "digits", "detail"]);

export class Sides {
  #list = byId("sides");
  #onPress;

  /** @param {(player: number) => void} onPress */
  constructor(onPress) {
    this.#onPress = onPress;
  }

  /** @param {Face} face */
  show({ phase, turn, sides }) {
    setChildren(this.#list, [...sides.keys()], (player) => this.#makeSide(player));
    const clock = byId("clock");
    Object.assign(clock.dataset, { phase, players: sides.length });
    const longest = Math.max(...sides.map(({ digits }) => digits.length));
    clock.style.setProperty("--characters", String(longest));

    for (const [player, button] of this.#list.querySelectorAll("button").entries()) {
      button.dataset.state = sides[player].state;
      button.ariaCurrent = String(player === turn);
      for (const [index, part] of [...button.querySelectorAll(".dial > *")].entries()) {
        setText(part, sides[player][PARTS[index]]);
      }
    }
  }

  /** @param {number} player */
  #makeSide(player) {
    const parts = PARTS.map((className) => element("span", { className }));
    const dial = element("span", { className: "dial" }, ...parts);
    return element(
      "button",
      {
        className: "player-side",
        ariaKeyShortcuts: String(player + 1),
        // The moment of touching counts, not of letting go.
        onpointerdown: (event) => event.button === 0 && this.#onPress(player),
        // A click with no pointer behind it comes from a keyboard or a screen reader.
        onclick: (event) => event.detail === 0 && this.#onPress(player),
        oncontextmenu: (event) => event.preventDefault(),
      },
      dial,
    );
  }
}
