// The robot's stop button, which keeps its place so that it can be hit without looking.

import { isDialogOpen } from "./dialogs.js";
import { byId } from "./dom.js";

/** @import { Send, View } from "./protocol.js" */

export class StopButton {
  #button = byId("stop");
  /** @type {string | undefined} */
  #command;

  /** @param {Send} send */
  constructor(send) {
    const stop = () => this.#command && send({ type: "command", command: this.#command });
    this.#button.onclick = stop;
    // It listens first, to see what is open before the same key closes that.
    document.addEventListener("keydown", ({ key }) => key === "Escape" && !isCovered() && stop(), {
      capture: true,
    });
  }

  /** @param {View} view */
  show({ robot, actions }) {
    this.#command = actions.find(({ place }) => place === "stop")?.command;
    this.#button.hidden = robot === null;
    this.#button.ariaDisabled = String(!this.#command);
  }
}

/** Whether Escape has something to close. */
function isCovered() {
  return isDialogOpen() || document.querySelector("#more[open], #review:not([hidden])") !== null;
}
