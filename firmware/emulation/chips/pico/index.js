// The Raspberry Pi Pico, on rp2040js, running the .uf2 that users flash.

import { GPIOPinState, Simulator, USBCDC } from "rp2040js";
import { readImage } from "../chip.js";
import { repair } from "./repairs.js";
import { FLASH_ADDRESS, flashUf2 } from "./uf2.js";

/** @import { RP2040 } from "rp2040js" */
/** @import { Chip, Drive, Outputs, Target } from "../chip.js" */

const RAM_END = 0x2004_2000;

/** Of the 125 MHz clock that the firmware sets up first of all. */
const CYCLE_NS = 8;

/** @type {Record<GPIOPinState, Drive>} */
const DRIVES = {
  [GPIOPinState.Low]: "low",
  [GPIOPinState.High]: "high",
  [GPIOPinState.Input]: "floating",
  [GPIOPinState.InputPullUp]: "pull-up",
  [GPIOPinState.InputPullDown]: "pull-down",
  [GPIOPinState.InputBusKeeper]: "floating",
};

/** @type {Target} */
export const pico = {
  name: "pico",
  pins: [...Array(23).keys(), 26, 27, 28],
  patience: 10,
  powerUp,
};

/**
 * @param {Outputs} outputs
 * @returns {Chip}
 */
function powerUp({ onPin, onSerial }) {
  const { clock, rp2040 } = new Simulator();
  const { core, gpio } = rp2040;
  const port = new USBCDC(rp2040.usbCtrl);
  port.onSerialData = onSerial;
  repair(rp2040);
  forbidWatchdogResets(rp2040);
  for (const pin of gpio) {
    pin.addListener((state) => onPin(pin.index, DRIVES[state], clock.nanos));
  }

  // There is no boot ROM here, and the firmware calls none of it. This is where the ROM leaves off.
  flashUf2(readImage("adoube-pico.uf2"), rp2040.flash);
  core.PC = FLASH_ADDRESS;
  core.SP = RAM_END;
  core.LR = 0;

  /** @type {number[]} */
  const fromHost = [];
  return {
    nowNs: () => clock.nanos,
    run(ns) {
      for (const byte of fromHost.splice(0, port.txFIFO.size - port.txFIFO.itemCount)) {
        port.sendSerialByte(byte);
      }
      const endNs = clock.nanos + ns;
      while (clock.nanos < endNs) {
        clock.tick(
          core.waiting
            ? Math.min(clock.nanosToNextAlarm || 1, endNs - clock.nanos)
            : core.executeInstruction() * CYCLE_NS,
        );
      }
    },
    setInput: (pin, isHigh) => gpio[pin].setInputValue(isHigh),
    receive: (bytes) => void fromHost.push(...bytes),
  };
}

/**
 * A reset would hide the hang or panic that led to it, since the host would simply reconnect.
 * @param {RP2040} rp2040
 */
function forbidWatchdogResets(rp2040) {
  const WATCHDOG_ADDRESS = 0x4005_8000;
  Object.assign(rp2040.findPeripheral(WATCHDOG_ADDRESS), {
    onWatchdogTrigger() {
      throw new Error(`the watchdog found the Pico stuck at 0x${rp2040.core.PC.toString(16)}`);
    },
  });
}
