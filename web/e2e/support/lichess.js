// The mock Lichess, which cargo builds as an example beside the program.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { dirname, extname, join } from "node:path";
import { createInterface } from "node:readline";
import { ADOUBE } from "./program.js";

const MOCK = join(dirname(ADOUBE), "examples", `mock_lichess${extname(ADOUBE)}`);

export class MockLichess {
  address = "";
  #process = spawn(MOCK, { stdio: ["pipe", "pipe", "inherit"] });
  #lines = createInterface(this.#process.stdout)[Symbol.asyncIterator]();

  /** Runs it until the test ends. */
  static async start(test) {
    const mock = new MockLichess();
    test.after(() => mock.#process.kill());
    await once(mock.#process, "spawn").catch((cause) => {
      throw new Error(`Cannot run ${MOCK}. Build it with cargo build --examples.`, { cause });
    });
    [mock.address] = (await mock.#lines.next()).value.split(" ");
    return mock;
  }

  /** Gives an order that is answered in one line, again and again until it is carried out. */
  async order(line) {
    let answer = "";
    for (let tries = 0; tries < 200; tries++) {
      this.#process.stdin.write(`${line}\n`);
      answer = (await this.#lines.next()).value;
      if (!answer.startsWith("error")) return answer;
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
    assert.fail(`${line}: ${answer}`);
  }
}
