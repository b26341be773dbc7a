// An HD44780 character display on four data wires, directly or behind a PCF8574 I2C backpack.

/** @import { Wires } from "../bench/wires.js" */

const WAKE_UP_NS = 40e6;
/** How long it is busy after each of the first two "function set" commands. */
const RESET_NS = [4.1e6, 100e3];
const CLEAR_NS = 1.52e6;
const COMMAND_NS = 37e3;
const SHORTEST_ENABLE_NS = 450;

export class Display {
  #memory = Array(128).fill(" ");
  #address = 0;
  #isOn = false;
  #isFourBit = false;
  #resets = 0;
  /** The upper half of a byte whose lower half is still to come. @type {number | null} */
  #upperHalf = null;
  #busyUntilNs = WAKE_UP_NS;
  #enabledNs = 0;
  #wires;
  #size;

  /** @param {Wires} wires @param {{ columns: number, rows: number }} size */
  constructor(wires, size) {
    this.#wires = wires;
    this.#size = size;
  }

  /** What a person sees, without trailing spaces. */
  get lines() {
    const { columns, rows } = this.#size;
    return [0, 0x40, columns, 0x40 + columns].slice(0, rows).map((start) => {
      const cells = this.#isOn ? this.#memory.slice(start, start + columns) : [];
      return cells.join("").trimEnd();
    });
  }

  /** @param {{ select: number, enable: number, data: number[] }} pins `data` is D4 to D7. */
  wireDirectly({ select, enable, data }) {
    const wires = this.#wires;
    wires.onEdge(enable, (isHigh, ns) => {
      const half = data.reduce((sum, pin, bit) => sum | (Number(wires.isHigh(pin)) << bit), 0);
      this.#onEnable(isHigh, wires.isHigh(select), half, ns);
    });
    return this;
  }

  /** @param {{ sda: number, scl: number, address: number }} bus */
  wireToBackpack(bus) {
    // The usual backpack has select on P0, enable on P2, and D4 to D7 on P4 to P7.
    let wasEnabled = false;
    listenAsPcf8574(this.#wires, bus, (port, ns) => {
      const isEnabled = (port & 4) !== 0;
      if (isEnabled !== wasEnabled) this.#onEnable(isEnabled, (port & 1) !== 0, port >> 4, ns);
      wasEnabled = isEnabled;
    });
    return this;
  }

  /** @param {boolean} isHigh @param {boolean} isText @param {number} half @param {number} ns */
  #onEnable(isHigh, isText, half, ns) {
    if (isHigh) {
      this.#enabledNs = ns;
      return;
    }
    if (ns - this.#enabledNs < SHORTEST_ENABLE_NS) {
      this.#wires.complain(`the display was enabled for only ${ns - this.#enabledNs} ns`);
    }
    if (ns < this.#busyUntilNs) {
      this.#wires.complain(`the display was busy for ${this.#busyUntilNs - ns} ns more`);
    }
    if (this.#isFourBit && this.#upperHalf === null) {
      this.#upperHalf = half;
      return;
    }
    const byte = this.#upperHalf === null ? half << 4 : (this.#upperHalf << 4) | half;
    this.#upperHalf = null;
    this.#busyUntilNs = ns + (isText ? this.#write(byte) : this.#obey(byte));
  }

  /** @param {number} byte @returns {number} How long it takes. */
  #write(byte) {
    this.#memory[this.#address] = String.fromCharCode(byte);
    const next = this.#address + 1;
    this.#address = { 40: 0x40, 104: 0, 128: 0 }[next] ?? next;
    return COMMAND_NS;
  }

  /** A command is told by its highest set bit. @param {number} byte @returns {number} As above. */
  #obey(byte) {
    if (byte & 0x80) {
      this.#address = byte & 0x7f;
    } else if (byte >> 5 === 1) {
      this.#isFourBit = (byte & 0x10) === 0;
      return RESET_NS[this.#resets++] ?? COMMAND_NS;
    } else if (byte >> 3 === 1) {
      this.#isOn = (byte & 4) !== 0;
    } else if (byte >= 1 && byte <= 3) {
      if (byte === 1) this.#memory.fill(" ");
      this.#address = 0;
      return CLEAR_NS;
    }
    return COMMAND_NS;
  }
}

/** The PCF8574 follows a clock of at most 100 kHz. */
const SHORTEST_CLOCK_NS = 4000;

/**
 * @param {Wires} wires
 * @param {{ sda: number, scl: number, address: number }} bus
 * @param {(port: number, ns: number) => void} onWrite
 */
function listenAsPcf8574(wires, { sda, scl, address }, onWrite) {
  /** @type {"idle" | "address" | "data"} */
  let stage = "idle";
  let [byte, bitCount, edgeNs] = [0, 0, 0];
  wires.addPullUp(sda);
  wires.addPullUp(scl);

  wires.onEdge(sda, (isHigh) => {
    if (!wires.isHigh(scl)) return;
    stage = isHigh ? "idle" : "address";
    bitCount = 0;
  });
  wires.onEdge(scl, (isHigh, ns) => {
    if (stage === "idle") return;
    if (ns - edgeNs < SHORTEST_CLOCK_NS) wires.complain(`an I2C clock lasted ${ns - edgeNs} ns`);
    edgeNs = ns;
    if (isHigh) {
      byte = ((byte << 1) | Number(wires.isHigh(sda))) & 0xff;
      bitCount += 1;
    } else if (bitCount === 8) {
      if (stage === "data") onWrite(byte, ns);
      stage = stage === "data" || byte === address << 1 ? "data" : "idle";
      if (stage === "data") wires.hold(sda, false);
    } else if (bitCount === 9) {
      wires.hold(sda, null);
      bitCount = 0;
    }
  });
}
