// The help: the program's table of commands, each to be read or pressed, and the page's keys.

import { byId, byIdAs, element, setChildren } from "./dom.js";
import { onShortcut } from "./shortcuts.js";

/** @import { Entry, Send, Dialogue } from "./protocol.js" */

export class HelpDialog {
  #dialog = byIdAs("help", HTMLDialogElement);
  /** @type {Entry[]} */
  #commands = [];
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    byId("open-help").onclick = () => this.#open();
    onShortcut("?", () => this.#open());
  }

  /** @param {Dialogue} dialogue */
  show({ commands }) {
    this.#commands = commands;
  }

  /** The table is drawn only now, so that play going on does not shift it under a reader. */
  #open() {
    const groups = [...new Set(this.#commands.map(({ group }) => group))].map((title) => {
      return { title, entries: this.#commands.filter(({ group }) => group === title) };
    });
    setChildren(byId("commands"), groups, ({ title, entries }) => {
      const list = element(
        "dl",
        { className: "listing" },
        ...entries.map((it) => this.#makeRow(it)),
      );
      return element("section", {}, element("h3", {}, title), list);
    });
    this.#dialog.showModal();
  }

  /** @param {Entry} entry */
  #makeRow({ usage, help, line, available }) {
    const onclick = () => {
      this.#dialog.close();
      if (line) this.#send({ type: "line", text: line });
      else this.#begin(usage);
    };
    const button = element("button", { onclick, className: available ? "" : "idle" }, usage);
    return element("div", {}, element("dt", {}, button), element("dd", {}, help));
  }

  /** @param {string} usage A command that needs more: its first word goes in the box. */
  #begin(usage) {
    const box = byIdAs("line", HTMLInputElement);
    box.value = `${usage.split(" ")[0]} `;
    box.focus();
  }
}
