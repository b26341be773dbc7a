// The settings of speech and display. Each of the program's is changed by the line that one could type.

import { choicesOf, isSet } from "./commands.js";
import { byId, byIdAs, setText } from "./dom.js";
import { rememberSwitch } from "./preferences.js";

/** @import { Answer, Send, View } from "./protocol.js" */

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

  /** @param {View} view */
  show(view) {
    const { settings } = view;
    // A view that was already on its way must not undo a switch that has just been thrown.
    if (JSON.stringify(settings) === this.#shown) return;
    this.#shown = JSON.stringify(settings);
    for (const input of this.#form.querySelectorAll("input")) {
      if (input.type === "checkbox") input.checked = isSet(view, input.name, "on");
      else input.value = String(settings.rate);
    }
    this.#showRate();
    for (const select of this.#form.querySelectorAll("select")) {
      offer(select, choicesOf(view, select.name));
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
