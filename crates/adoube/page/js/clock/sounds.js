// What the clock sounds like.

import { beep, FLAG, LOW_TIME } from "../beeper.js";

/** @import { Face } from "./protocol.js" */

const PRESS = [{ hz: 523, atMs: 0, forMs: 50 }];

/**
 * @param {Face} before
 * @param {Face} after
 */
export function soundChange(before, after) {
  if (before.phase !== "running") return;
  const [was, is] = [before, after].map(({ sides }) => sides.at(after.turn)?.state);
  if (is === "flagged") beep(FLAG);
  else if (is === "low" && was === "fine") beep(LOW_TIME);
  else if (after.turn !== before.turn) beep(PRESS);
}
