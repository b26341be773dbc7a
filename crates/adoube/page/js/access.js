// The settings of speech and display. Each of the program's is changed by the line that one could type.

import { choicesOf, isSet } from "./commands.js";
import { byId, byIdAs, setText } from "./dom.js";
import { rememberSwitch } from "./preferences.js";

/** @import { Answer, Send, Dialogue } from "./protocol.js" */

export class AccessDialog {
  #form = byIdAs("access-form", HTMLFormElement);
  #shown = "";

  /** @param {Send} send */
  constructor(send) {
    rememberSwitch(byIdAs("hush", HTMLInputElement), false);
    rememberSwitch(byIdAs("letters", HTMLInputElement), true);
    byId("open-access").onclick = () => byIdAs("access", HTMLDialogElement).showModal();
    this.#form.oninput = () => this.#showRate();
    for (const select of this.#form.querySelectorAll("select")) {
      select.onchange = () => send({ type: "line", text: select.value });
    }
    for (const input of this.#form.querySelectorAll("input")) {
      input.onchange = () => {
        const value = input.type === "checkbox" ? (input.checked ? "on" : "off") : input.value;
        send({ type: "line", text: `${input.name} ${value}` });
      };
    }
  }

  /** @param {Dialogue} dialogue */
  show(dialogue) {
    const { settings } = dialogue;
    // A message that was already on its way must not undo a switch that has just been thrown.
    if (JSON.stringify(settings) === this.#shown) return;
    this.#shown = JSON.stringify(settings);
    for (const input of this.#form.querySelectorAll("input")) {
      if (input.type === "checkbox") input.checked = isSet(dialogue, input.name, "on");
      else input.value = String(settings.rate);
    }
    this.#showRate();
    for (const select of this.#form.querySelectorAll("select")) {
      offer(select, choicesOf(dialogue, select.name));
    }
  }

  #showRate() {
    setText(byId("rate-shown"), String(new FormData(this.#form).get("rate")));
  }
}

/**
 * The options stay and are renamed, so that one can go on through them as the language changes.
 * @param {HTMLSelectElement} select
 * @param {Answer[]} choices
 */
function offer(select, choices) {
  select.length = choices.length;
  for (const [index, { label, line, chosen }] of choices.entries()) {
    setText(select.options[index], label);
    Object.assign(select.options[index], { value: line, selected: chosen });
  }
}
