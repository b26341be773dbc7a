// The dialog that asks an invited friend for their name.

import { byId, byIdAs, setText } from "../dom.js";
import { recall, remember } from "../preferences.js";
import { phrase } from "../words.js";
import { pairingText, termsText } from "./wording.js";

/** @import { Game } from "./game.js" */

export class WelcomeDialog {
  #dialog = byIdAs("welcome", HTMLDialogElement);
  #hasAsked = false;

  /** @param {(name: string) => void} sitDown */
  constructor(sitDown) {
    const name = byIdAs("own-name", HTMLInputElement);
    name.value = recall("name") ?? "";
    byId("welcome-form").onsubmit = (event) => {
      event.preventDefault();
      remember("name", name.value.trim());
      sitDown(name.value);
    };
  }

  /** @param {Game} game */
  show(game) {
    if (!game.needsName) return this.#dialog.close();
    setText(byId("welcome-title"), phrase("room.welcome", { name: game.nameOf(game.state.host) }));
    setText(byId("welcome-terms"), `${pairingText(game)} ${termsText(game)}.`);
    if (!this.#hasAsked) this.open();
  }

  open() {
    this.#hasAsked = true;
    this.#dialog.showModal();
  }
}
