import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { Mega, mega } from "../chips/mega.js";
import { describeChip } from "../scenarios/all.js";

const STACK_ROOM_BYTES = 2048;
/** What the stack must never have reached, since an interrupt may come at a worse moment. */
const STACK_MARGIN_BYTES = 512;

/** Every Mega that the scenarios have run. @type {Mega[]} */
const chips = [];

describeChip({
  ...mega,
  powerUp(outputs) {
    chips.push(new Mega(outputs));
    return chips[chips.length - 1];
  },
});

describe("mega, through all of that", () => {
  it("keeps 2 KiB for its stack, and stays well within its room", (test) => {
    const uses = chips.map((chip) => chip.measureRam());
    const roomBytes = Math.min(...uses.map((use) => use.stackRoomBytes));
    const deepestBytes = Math.max(...uses.map((use) => use.deepestStackBytes));
    const figures = `the stack reached ${deepestBytes} of its ${roomBytes} bytes`;
    test.diagnostic(figures);
    assert.ok(roomBytes >= STACK_ROOM_BYTES, figures);
    assert.ok(deepestBytes > 0 && deepestBytes + STACK_MARGIN_BYTES <= roomBytes, figures);
  });

  it("loses none of the host's bytes while it shows LEDs", () => {
    assert.deepEqual(new Set(chips.map((chip) => chip.lostBytes)), new Set([0]));
  });
});

it("mega is reset by its watchdog within 200 ms of sticking", () => {
  const chip = new Mega({ onPin() {}, onSerial() {} });
  chip.run(500e6);
  chip.hang();
  assert.throws(() => chip.run(200e6), /watchdog/);
});
