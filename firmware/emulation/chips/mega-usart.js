// The Mega's first serial port. The one in avr8js has no receive buffer, and drops a waiting byte
// whenever its control register is written, so it would lose bytes that the real chip keeps.

/** @import { CPU } from "avr8js" */

const [STATUS, CONTROL, RATE, DATA] = [0xc0, 0xc1, 0xc4, 0xc6];
const DOUBLE_SPEED = 0x02;
const RECEIVER_ON = 0x10;
const INTERRUPT = { flagRegister: STATUS, enableRegister: CONTROL, constant: true };
const RECEIVED = { ...INTERRUPT, address: 0x32, flagMask: 0x80, enableMask: 0x80 };
const READY_TO_SEND = { ...INTERRUPT, address: 0x34, flagMask: 0x20, enableMask: 0x20 };
const RECEIVE_BUFFER_BYTES = 2;

/** Ten bits at 115200 baud and 16 MHz. */
const HOST_CYCLES_PER_BYTE = 1389;
/** How far the two ends' rates may differ. */
const RATE_TOLERANCE = 0.025;

export class Usart {
  /** @type {number[]} */
  #onTheWire = [];
  /** @type {number[]} */
  #received = [];
  #cpu;

  /** @param {CPU} cpu @param {(byte: number) => void} onByte */
  constructor(cpu, onByte) {
    this.#cpu = cpu;
    cpu.setInterruptFlag(READY_TO_SEND);

    cpu.writeHooks[STATUS] = (value, old) => {
      cpu.data[STATUS] = (old & ~DOUBLE_SPEED) | (value & DOUBLE_SPEED);
      return true;
    };
    cpu.writeHooks[CONTROL] = (value) => {
      cpu.updateInterruptEnable(RECEIVED, value);
      cpu.updateInterruptEnable(READY_TO_SEND, value);
    };
    cpu.readHooks[DATA] = () => {
      if (this.#received.length <= 1) cpu.clearInterrupt(RECEIVED);
      return this.#received.shift() ?? 0;
    };
    cpu.writeHooks[DATA] = (byte) => {
      cpu.clearInterrupt(READY_TO_SEND);
      cpu.addClockEvent(() => {
        onByte(byte);
        cpu.setInterruptFlag(READY_TO_SEND);
      }, this.#cyclesPerByte());
    };
    cpu.addClockEvent(this.#arrive, HOST_CYCLES_PER_BYTE);
  }

  /** How many bytes arrived while the buffer was full. */
  lostBytes = 0;

  /** @param {Uint8Array} bytes */
  receive(bytes) {
    this.#onTheWire.push(...bytes);
  }

  #arrive = () => {
    this.#cpu.addClockEvent(this.#arrive, HOST_CYCLES_PER_BYTE);
    const byte = this.#cpu.data[CONTROL] & RECEIVER_ON ? this.#onTheWire.shift() : undefined;
    if (byte === undefined) return;
    if (this.#received.length === RECEIVE_BUFFER_BYTES) {
      this.lostBytes += 1;
      return;
    }
    this.#received.push(byte);
    this.#cpu.setInterruptFlag(RECEIVED);
  };

  #cyclesPerByte() {
    const divider = this.#cpu.dataView.getUint16(RATE, true) + 1;
    const cycles = 10 * divider * (this.#cpu.data[STATUS] & DOUBLE_SPEED ? 8 : 16);
    if (Math.abs(cycles / HOST_CYCLES_PER_BYTE - 1) > RATE_TOLERANCE) {
      throw new Error(`The Mega takes ${cycles} cycles over a byte, which is not 115200 baud.`);
    }
    return cycles;
  }
}
