// The clock's dialog: its sound, and an arbiter's corrections.

import { beep, isMuted, LOW_TIME, setMuted } from "./beeper.js";
import { clearRefusals } from "./dialogs.js";
import { digits, split } from "./digits.js";
import { byId, byIdAs, fillForm, setText } from "./dom.js";

/** @import { Clock, Colour, Correction, Send, View } from "./protocol.js" */

export class ArbiterDialog {
  #dialog = byIdAs("arbiter", HTMLDialogElement);
  #whose = byIdAs("whose-clock", HTMLFormElement);
  #time = byIdAs("set-time", HTMLFormElement);
  #moves = byIdAs("set-moves", HTMLFormElement);
  /** @type {Clock | null} */
  #clock = null;
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    const sound = byIdAs("sound", HTMLInputElement);
    sound.onchange = () => {
      setMuted(!sound.checked);
      beep(LOW_TIME);
    };
    byId("open-arbiter").onclick = () => {
      sound.checked = !isMuted();
      this.#fill();
      clearRefusals();
      this.#dialog.showModal();
    };

    this.#whose.onchange = () => this.#fill();
    for (const button of this.#whose.querySelectorAll("button")) {
      button.onclick = () => this.#correct({ addMs: Number(button.dataset.seconds) * 1000 });
    }
    this.#onSubmit(this.#time, (number) => {
      const seconds = (number("hours") * 60 + number("minutes")) * 60 + number("seconds");
      return { setMs: seconds * 1000 };
    });
    this.#onSubmit(this.#moves, (number) => ({ moves: number("moves") }));
  }

  /** @param {View} view */
  show({ clock }) {
    this.#clock = clock;
    if (!clock) return this.#dialog.close();
    setText(byId("control"), clock.control);
    // The dialog covers the clocks on a phone, so it shows what each correction has done.
    setText(byId("white-has"), digits(clock.white.ms));
    setText(byId("black-has"), digits(clock.black.ms));
  }

  /**
   * @param {HTMLFormElement} form
   * @param {(number: (name: string) => number) => Correction} read
   */
  #onSubmit(form, read) {
    form.onsubmit = (event) => {
      event.preventDefault();
      const fields = new FormData(form);
      this.#correct(read((name) => Number(fields.get(name))));
    };
  }

  #fill() {
    const dial = this.#clock?.[this.#colour()];
    if (!dial) return;
    fillForm(this.#time, split(dial.ms));
    fillForm(this.#moves, dial);
  }

  /** @param {Correction} correction */
  #correct(correction) {
    clearRefusals();
    this.#send({ type: "clock", colour: this.#colour(), ...correction });
  }

  #colour() {
    return /** @type {Colour} */ (new FormData(this.#whose).get("colour"));
  }
}
