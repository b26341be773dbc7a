// What every test starts from: the program running, and somebody looking at its page.

import assert from "node:assert/strict";
import { after } from "node:test";
import { launchBrowser } from "./browser.js";
import { Program } from "./program.js";
import { Viewer } from "./viewer.js";

export const TWO_PEOPLE = ["--against", "human", "--no-robot"];
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
/** Spares the processor, where several pages share it. */
export const STILL = { reducedMotion: "reduce" };
export const FOOLS_MATE = ["f2f3", "e7e5", "g2g4", "d8h4"];

const browser = await launchBrowser();
after(() => browser.close());

/**
 * Makes the body of a test that starts its own programs. It is given a way to open any address,
 * and it fails if any viewer's console shows an error.
 */
export function gathering(body) {
  return async (test) => {
    const viewers = [];
    async function visit(address, device, ready) {
      viewers.push(await Viewer.open(browser, address, device, ready));
      return viewers.at(-1);
    }
    try {
      await body({ test, visit });
    } finally {
      for (const { page } of viewers) await page.close();
    }
    const errors = viewers.flatMap((viewer) => viewer.errors);
    assert.deepEqual(errors, []);
  };
}

/** The same for one program. The body is given it, a viewer and a way to seat another. */
export function scene({ options = [], device }, body) {
  return gathering(async ({ test, visit }) => {
    const program = await Program.start(test, options);
    const join = () => visit(program.address, device);
    await body({ test, program, viewer: await join(), join, visit });
  });
}
