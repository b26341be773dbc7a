// The panel that rebuilds the virtual board, flaws included. Each change takes effect at once.

import { clearRefusals } from "./dialogs.js";
import { byId, byIdAs, element, fillForm, setChildren, setText } from "./dom.js";
import { SQUARES } from "./squares.js";
import { phrase } from "./words.js";

/** @import { Fault, Mishap, Rig, Send } from "./protocol.js" */

export class RigPanel {
  #dialog = byIdAs("rig", HTMLDialogElement);
  #form = byIdAs("rig-form", HTMLFormElement);
  /** @type {Rig | null} */
  #rig = null;
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    const squares = SQUARES.toSorted().map((square) => new Option(square));
    byId("fault-square").append(...squares);

    byId("open-rig").onclick = () => {
      if (this.#rig) this.#fill(this.#rig);
      clearRefusals();
      this.#dialog.showModal();
    };
    this.#form.onchange = () => this.#rebuild(this.#rig?.faults ?? []);
    this.#form.oninput = () => this.#showWhatApplies();
    for (const button of this.#form.querySelectorAll("button")) {
      button.onclick = () => {
        send({ type: "mishap", kind: /** @type {Mishap} */ (button.dataset.mishap) });
        // What comes of it is to be seen on the board.
        this.#dialog.close();
      };
    }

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
    if (JSON.stringify(rig) !== JSON.stringify(this.#rig)) this.#fill(rig);
    this.#rig = rig;
    setChildren(byId("faults"), rig.faults, ({ square, kind }) => {
      const onclick = () => this.#rebuild(this.#faultsBesides(square));
      const mend = element(
        "button",
        { type: "button", ariaLabel: phrase("rig.mend-one", { square }), onclick },
        phrase("rig.mend"),
      );
      const words = element("span", {}, element("b", {}, square), ` ${phrase(`rig.is-${kind}`)}`);
      return element("li", {}, words, mend);
    });
  }

  /** @param {Rig} rig */
  #fill(rig) {
    fillForm(this.#form, rig);
    this.#showWhatApplies();
  }

  #showWhatApplies() {
    const form = new FormData(this.#form);
    byId("robot-settings").hidden = !form.has("robot");
    byId("auto-hand").hidden = form.has("robot");
    setText(byId("speed-shown"), `${form.get("speed")}×`);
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
      robot: form.has("robot"),
      speed: Number(form.get("speed")),
      clumsy: form.has("clumsy"),
      faults,
    });
  }
}
