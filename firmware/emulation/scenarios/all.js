// What every chip must do.

import { describe } from "node:test";
import { describeGames } from "./games.js";
import { describeMotion } from "./motion.js";
import { describeRobot } from "./robot.js";

/** @param {import("../chips/chip.js").Target} target */
export function describeChip(target) {
  describe(target.name, () => {
    describeGames(target);
    describeMotion(target);
    describeRobot(target);
  });
}
