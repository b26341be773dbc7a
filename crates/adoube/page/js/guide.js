// The next thing to do, in words, and the buttons for all that can be done now.

import { askIfSure } from "./dialogs.js";
import { byId, byIdAs, element, setChildren, setText } from "./dom.js";
import { offerPromotion } from "./promotion.js";

/** @import { Action, View } from "./protocol.js" */

/** @typedef {Pick<View, "status" | "prompt" | "notes" | "actions" | "promotion">} Guidance */

export class Guide {
  #menu = byIdAs("more", HTMLDetailsElement);
  #send;

  /** @param {(request: {type: "command", command: string}) => void} send */
  constructor(send) {
    this.#send = send;
    document.addEventListener("pointerdown", ({ target }) => {
      if (target instanceof Node && !this.#menu.contains(target)) this.#menu.open = false;
    });
    // On a small phone the menu opens below the screen.
    this.#menu.addEventListener("toggle", () => {
      if (this.#menu.open) this.#menu.lastElementChild?.scrollIntoView({ block: "nearest" });
    });
    this.#menu.addEventListener("focusout", ({ relatedTarget: next }) => {
      if (next instanceof Node && !this.#menu.contains(next)) this.#menu.open = false;
    });
    this.#menu.addEventListener("keydown", ({ key }) => {
      if (key === "Escape") this.#closeMenu();
    });
  }

  /** @param {Guidance} guidance */
  show({ status, prompt, notes, actions, promotion }) {
    document.title = `${status} · Adoube`;
    byId("guide").dataset.tone = prompt.tone;
    setText(byId("status"), status);
    setText(byId("prompt"), prompt.text);
    setChildren(byId("notes"), notes, (note) => element("p", {}, note));
    offerPromotion(promotion, this.#send);

    for (const place of ["prompt", "bar", "more"]) {
      const here = actions.filter((action) => action.place === place);
      this.#offer(byId(`${place}-actions`), here);
    }
    this.#menu.hidden = !actions.some((action) => action.place === "more");
  }

  /**
   * A button whose label changes, as a hint's does between its steps, stays and keeps the focus.
   * @param {HTMLElement} row
   * @param {Action[]} actions
   */
  #offer(row, actions) {
    const commands = actions.map(({ command }) => command);
    setChildren(row, commands, () => element("button"));
    for (const [index, button] of row.querySelectorAll("button").entries()) {
      setText(button, actions[index].label);
      button.onclick = () => this.#perform(actions[index]);
    }
  }

  /** @param {Action} action */
  async #perform({ label, command, sure }) {
    if (this.#menu.open) this.#closeMenu();
    if (sure === null || (await askIfSure(sure, label))) this.#send({ type: "command", command });
  }

  #closeMenu() {
    this.#menu.open = false;
    this.#menu.querySelector("summary")?.focus();
  }
}
