// The dialog that starts a game.

import { clearRefusals } from "./dialogs.js";
import { byId, byIdAs, element, fillForm } from "./dom.js";

/** @import { NewGame, Send, View } from "./protocol.js" */

export class NewGameDialog {
  #dialog = byIdAs("new-game", HTMLDialogElement);
  #form = byIdAs("new-game-form", HTMLFormElement);

  /** @param {Send} send */
  constructor(send) {
    this.#form.onchange = () => this.#showWhatApplies();
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      clearRefusals();
      send({ type: "new", ...this.#read() });
    };
  }

  /** @param {View} view */
  open({ options: { levels, last, readsPieces } }) {
    const choices = levels.map(({ level, name }) => {
      return element("option", { value: String(level) }, `${level} · ${name}`);
    });
    byId("level").replaceChildren(...choices);

    byId("board-start").hidden = !readsPieces;
    const start = last.start === "board" && !readsPieces ? "standard" : last.start;
    fillForm(this.#form, { ...last, start });
    this.#showWhatApplies();
    clearRefusals();
    this.#dialog.showModal();
    byId("start-game").focus();
  }

  close() {
    this.#dialog.close();
  }

  #showWhatApplies() {
    const { against, start } = this.#read();
    byId("colour-field").hidden = against !== "engine";
    byId("level-field").hidden = against === "human";
    byId("fen-field").hidden = start !== "fen";
    byId("turn-field").hidden = start !== "board";
  }

  #read() {
    const form = new FormData(this.#form);
    const start = form.get("start");
    return /** @type {NewGame} */ ({
      against: form.get("against"),
      colour: form.get("colour"),
      level: Number(form.get("level")),
      start,
      fen: start === "fen" ? String(form.get("fen")).trim() : undefined,
      turn: start === "board" ? form.get("turn") : undefined,
      careful: form.has("careful"),
      touchMove: form.has("touchMove"),
      noTakebacks: form.has("noTakebacks"),
    });
  }
}
