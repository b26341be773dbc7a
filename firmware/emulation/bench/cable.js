// A pseudo-terminal, which the host opens as it would a serial port. socat makes it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";

export class Cable {
  /** What to give the host as its port. */
  path;
  /** @type {Buffer[]} */
  #fromHost = [];
  /** @type {Uint8Array[]} */
  #toHost = [];
  #socat;

  /** @param {string} folder */
  static async open(folder) {
    const cable = new Cable(join(folder, "port"));
    await once(cable.#socat, "spawn").catch((cause) => {
      throw new Error("Cannot run socat, which makes the serial port. Install it.", { cause });
    });
    while (!existsSync(cable.path)) {
      if (cable.#socat.exitCode !== null) throw new Error("socat could not make a serial port.");
      await setTimeout(10);
    }
    return cable;
  }

  /** @param {string} path */
  constructor(path) {
    this.path = path;
    this.#socat = spawn("socat", [`PTY,link=${path},rawer`, "STDIO"], {
      stdio: ["pipe", "pipe", "inherit"],
    });
    this.#socat.stdout.on("data", (bytes) => this.#fromHost.push(bytes));
  }

  /** Takes what the host has sent. */
  take() {
    return Buffer.concat(this.#fromHost.splice(0));
  }

  /** Queues bytes for the host until the next flush. @param {Uint8Array} bytes */
  send(bytes) {
    this.#toHost.push(bytes);
  }

  flush() {
    if (this.#toHost.length > 0) this.#socat.stdin.write(Buffer.concat(this.#toHost.splice(0)));
  }

  async close() {
    this.#socat.stdin.destroy();
    if (this.#socat.kill()) await once(this.#socat, "exit");
  }
}
