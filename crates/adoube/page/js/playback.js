// Plays the gantry's reports back a moment late, so that there is always a next one to glide to.

import { isStill } from "./looks.js";

/** @import { Frame, Place } from "./protocol.js" */

/** The program reports this often while the gantry moves. */
const PERIOD_MS = 40;
const DELAY_MS = 2.5 * PERIOD_MS;
/** After a longer gap the gantry was at rest, and set off just before the report that ends it. */
const LONGEST_GAP_MS = 250;
/** A hidden tab draws nothing, and must not hoard reports. */
const MOST_FRAMES = 50;

export class Playback {
  /** @type {Frame[]} Oldest first. The first has been reached. */
  #frames = [];
  /** How far our clock is ahead of the program's, by the report that came quickest. */
  #aheadMs = 0;
  #request = 0;
  #onFrame;

  /** @param {(frame: Frame) => void} onFrame */
  constructor(onFrame) {
    this.#onFrame = onFrame;
  }

  /** @param {Frame} frame */
  add(frame) {
    const last = this.#frames.at(-1);
    const aheadMs = performance.now() - frame.atMs;
    if (!last || isStill()) {
      // Without motion, the magnet and its piece are seen only at the two ends of a drag.
      if (last && frame.moving && frame.grips === last.grips) {
        this.#onFrame({ ...last, paths: frame.paths });
        return;
      }
      this.#frames = [frame];
      this.#aheadMs = aheadMs;
      this.#onFrame(frame);
      return;
    }
    const hasRested = frame.atMs - last.atMs > LONGEST_GAP_MS;
    if (hasRested) this.#frames.push({ ...last, atMs: frame.atMs - PERIOD_MS });
    // The virtual board's clock stands still while its computer is too busy for it.
    const hasStalled = aheadMs - this.#aheadMs > DELAY_MS;
    this.#aheadMs = hasRested || hasStalled ? aheadMs : Math.min(this.#aheadMs, aheadMs);
    this.#frames = [...this.#frames, frame].slice(-MOST_FRAMES);
    this.#request ||= requestAnimationFrame(() => this.#play());
  }

  /** A program that comes back has a new clock. */
  forget() {
    cancelAnimationFrame(this.#request);
    this.#request = 0;
    this.#frames = [];
  }

  #play() {
    const atMs = performance.now() - this.#aheadMs - DELAY_MS;
    while (this.#frames.length > 1 && this.#frames[1].atMs <= atMs) this.#frames.shift();
    const [before, after] = this.#frames;
    this.#request = after ? requestAnimationFrame(() => this.#play()) : 0;
    this.#onFrame(after ? frameAt(atMs, before, after) : before);
  }
}

/**
 * @param {number} atMs
 * @param {Frame} before
 * @param {Frame} after
 * @returns {Frame}
 */
function frameAt(atMs, before, after) {
  const share = Math.max(atMs - before.atMs, 0) / Math.max(after.atMs - before.atMs, 1);
  /** @type {(from: Place, to: Place | null | undefined) => Place} */
  const towards = ([x, y], to) =>
    to ? [x + (to[0] - x) * share, y + (to[1] - y) * share] : [x, y];
  const pieces = Object.entries(before.pieces).map(([id, at]) => {
    return [id, towards(at, after.pieces[id])];
  });
  const magnet = before.magnet && towards(before.magnet, after.magnet);
  return { ...before, magnet, pieces: Object.fromEntries(pieces) };
}
