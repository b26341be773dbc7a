// The robot's stop button, which keeps its place so that it can be hit without looking.

import { isDialogOpen } from "./dialogs.js";
import { byId } from "./dom.js";

/** @import { Send, View } from "./protocol.js" */

export class StopButton {
  #button = byId("stop");
  /** @type {string | undefined} */
  #command;
  /** Escape also puts a piece back, which must not stop a robot that is resting. */
  #busy = false;

  /** @param {Send} send */
  constructor(send) {
    const stop = () => this.#command && send({ type: "command", command: this.#command });
    this.#button.onclick = stop;
    /** @param {KeyboardEvent} event */
    const onKey = ({ key }) => key === "Escape" && this.#busy && !isCovered() && stop();
    // It listens first, to see what is open before the same key closes that.
    document.addEventListener("keydown", onKey, { capture: true });
  }

  /** @param {View} view */
  show({ robot, actions }) {
    this.#command = actions.find(({ place }) => place === "stop")?.command;
    this.#busy = Boolean(robot?.busy);
    this.#button.classList.toggle("urgent", this.#busy);
    this.#button.hidden = robot === null;
    this.#button.ariaDisabled = String(!this.#command);
  }
}

/** Whether Escape has something to close. */
function isCovered() {
  return isDialogOpen() || document.querySelector("#more[open], #review:not([hidden])") !== null;
}
