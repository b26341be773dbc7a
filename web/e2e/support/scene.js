// What every test starts from: the program running, and somebody looking at its page.

import assert from "node:assert/strict";
import { after } from "node:test";
import { launchBrowser } from "./browser.js";
import { Program } from "./program.js";
import { Viewer } from "./viewer.js";

export const TWO_PEOPLE = ["--against", "human", "--no-robot"];
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const FOOLS_MATE = ["f2f3", "e7e5", "g2g4", "d8h4"];

const browser = await launchBrowser();
after(() => browser.close());

/**
 * Makes the body of a test. It is given the program, a viewer and a way to seat another, and it
 * fails if any viewer's console shows an error.
 */
export function scene({ options = [], device }, body) {
  return async (test) => {
    const program = await Program.start(test, options);
    const viewers = [];
    async function join() {
      viewers.push(await Viewer.open(browser, program.address, device));
      return viewers.at(-1);
    }
    try {
      await body({ program, viewer: await join(), join });
    } finally {
      for (const { page } of viewers) await page.close();
    }
    const errors = viewers.flatMap((viewer) => viewer.errors);
    assert.deepEqual(errors, []);
  };
}
