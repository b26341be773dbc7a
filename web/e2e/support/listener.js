// What a screen reader would be given to say.

import assert from "node:assert/strict";

export class Listener {
  /** Every announcement so far, as `{text, isUrgent}`. */
  all = [];
  #passed = 0;
  #page;

  /** Listens from the page's next load on, which this brings about. */
  static async at(page) {
    const listener = new Listener();
    listener.#page = page;
    await page.exposeFunction("overhear", (line) => listener.all.push(line));
    await page.addInitScript(() => {
      const report = ({ target, addedNodes }) => {
        const isCovered =
          document.querySelector("dialog[open]") && !target.closest?.("dialog[open]");
        if (!target.ariaLive || isCovered) return;
        for (const { textContent: text } of addedNodes) {
          window.overhear({ text, isUrgent: target.ariaLive === "assertive" });
        }
      };
      new MutationObserver((changes) => changes.forEach(report)).observe(document, {
        childList: true,
        subtree: true,
      });
    });
    await page.reload();
    await page.locator("#guide[data-tone]").waitFor();
    return listener;
  }

  /** Waits for an announcement after the one that was last waited for. */
  async hears(pattern) {
    for (let tries = 0; tries < 600; tries++) {
      const index = this.all.findIndex(({ text }, at) => at >= this.#passed && pattern.test(text));
      if (index >= 0) {
        this.#passed = index + 1;
        return this.all[index];
      }
      await this.#page.waitForTimeout(50);
    }
    assert.fail(
      `Nothing like ${pattern} came after: ${this.all.map(({ text }) => text).join(" | ")}`,
    );
  }
}
