// The panel that rebuilds the virtual board, flaws included. Each change takes effect at once.

import { clearRefusals } from "./dialogs.js";
import { byId, byIdAs, element, fillForm, setChildren } from "./dom.js";
import { SQUARES } from "./squares.js";

/** @import { Fault, Rig, Send } from "./protocol.js" */

const SYMPTOMS = {
  dead: "never feels a piece",
  stuck: "always feels a piece",
  flaky: "comes and goes",
};

export class SensorsPanel {
  #form = byIdAs("rig-form", HTMLFormElement);
  /** @type {Rig | null} */
  #rig = null;
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    const squares = SQUARES.toSorted().map((square) => new Option(square));
    byId("fault-square").append(...squares);

    byId("open-sensors").onclick = () => {
      if (this.#rig) fillForm(this.#form, this.#rig);
      clearRefusals();
      byIdAs("sensors", HTMLDialogElement).showModal();
    };
    this.#form.onchange = () => this.#rebuild(this.#rig?.faults ?? []);

    const breaker = byIdAs("fault-form", HTMLFormElement);
    breaker.onsubmit = (event) => {
      event.preventDefault();
      const fault = /** @type {Fault} */ (Object.fromEntries(new FormData(breaker)));
      this.#rebuild([...this.#faultsBesides(fault.square), fault]);
    };
  }

  /** @param {Rig} rig */
  show(rig) {
    // A view that was already on its way must not undo a switch that has just been thrown.
    if (JSON.stringify(rig) === JSON.stringify(this.#rig)) return;
    this.#rig = rig;
    fillForm(this.#form, rig);
    setChildren(byId("faults"), rig.faults, ({ square, kind }) => {
      const onclick = () => this.#rebuild(this.#faultsBesides(square));
      const mend = element(
        "button",
        { type: "button", ariaLabel: `Mend ${square}`, onclick },
        "Mend",
      );
      const words = element("span", {}, element("b", {}, square), ` ${SYMPTOMS[kind]}`);
      return element("li", {}, words, mend);
    });
  }

  /** @param {string} square */
  #faultsBesides(square) {
    return this.#rig?.faults.filter((fault) => fault.square !== square) ?? [];
  }

  /** @param {Fault[]} faults */
  #rebuild(faults) {
    const form = new FormData(this.#form);
    clearRefusals();
    this.#send({
      type: "rig",
      sensing: /** @type {Rig["sensing"]} */ (form.get("sensing")),
      bounce: form.has("bounce"),
      slide: form.has("slide"),
      oneColour: form.has("oneColour"),
      autoHand: form.has("autoHand"),
      faults,
    });
  }
}
