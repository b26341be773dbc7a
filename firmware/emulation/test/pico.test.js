import assert from "node:assert/strict";
import { it } from "node:test";
import { Pico, pico } from "../chips/pico/index.js";
import { describeChip } from "../scenarios/all.js";

describeChip(pico);

it("pico is reset by its watchdog within 300 ms of sticking", () => {
  const chip = new Pico({ onPin() {}, onSerial() {} });
  chip.run(500e6);
  chip.hang();
  assert.throws(() => chip.run(300e6), /watchdog/);
});
