// The players' chat: its lines, and the box for another.

import { byId, byIdAs, element, setChildren } from "./dom.js";

/** @import { Remark } from "./protocol.js" */

export class ChatPanel {
  #lines = byId("chat-lines");
  #form = byId("chat-form");

  /** @param {(text: string) => void} write */
  constructor(write) {
    const box = byIdAs("chat-box", HTMLInputElement);
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      if (box.value.trim()) write(box.value.trim());
      box.value = "";
    };
  }

  /**
   * @param {Remark[]} remarks
   * @param {boolean} canChat
   */
  show(remarks, canChat) {
    byId("chat").hidden = !canChat && remarks.length === 0;
    this.#form.hidden = !canChat;
    this.#lines.hidden = remarks.length === 0;
    // The same words can be written twice.
    const numbered = remarks.map((remark, index) => ({ ...remark, index }));
    const hasChanged = setChildren(this.#lines, numbered, ({ name, text, isOwn }) => {
      const writer = element("b", { className: isOwn ? "own" : "" }, element("bdi", {}, name));
      return element("p", {}, writer, " ", element("bdi", {}, text));
    });
    if (hasChanged) this.#lines.scrollTop = this.#lines.scrollHeight;
  }
}
