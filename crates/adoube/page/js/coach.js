// The dialog that turns each part of the coach on or off, for each player. A change takes effect at once.

import { COLOURS } from "./art.js";
import { clearRefusals } from "./dialogs.js";
import { byId, byIdAs, fillForm } from "./dom.js";

/** @import { Colour, Send, View } from "./protocol.js" */

export class CoachDialog {
  #form = byIdAs("coach-form", HTMLFormElement);
  /** @type {View["coach"] | null} */
  #coach = null;

  /** @param {Send} send */
  constructor(send) {
    byId("open-coach").onclick = () => {
      this.#fill();
      clearRefusals();
      byIdAs("coach", HTMLDialogElement).showModal();
    };
    for (const input of this.#form.querySelectorAll("input")) {
      const [colour, part] = /** @type {[Colour, string]} */ (input.name.split("-"));
      input.onchange = () => send({ type: "coach", colour, [part]: input.checked });
    }
  }

  /** @param {View} view */
  show({ coach }) {
    // A view that was already on its way must not undo a switch that has just been thrown.
    if (JSON.stringify(coach) === JSON.stringify(this.#coach)) return;
    this.#coach = coach;
    this.#fill();
  }

  #fill() {
    for (const colour of COLOURS) {
      const parts = this.#coach?.[colour];
      this.#form.classList.toggle(`without-${colour}`, !parts);
      const fields = Object.entries(parts ?? {}).map(([part, on]) => [`${colour}-${part}`, on]);
      fillForm(this.#form, Object.fromEntries(fields));
    }
    byId("nobody-to-coach").hidden = COLOURS.some((colour) => this.#coach?.[colour]);
  }
}
