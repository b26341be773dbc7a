// The real `adoube`, at the other end of the cable.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";

const BUILT = fileURLToPath(new URL("../../../target/debug/adoube", import.meta.url));
const ADOUBE = process.env.ADOUBE ?? BUILT;
const POLL_MS = 50;

export class Host {
  /** All that it has printed, errors included. */
  output = "";
  /** Set once it has ended and all of its output is in. @type {{ code: number | null } | null} */
  ending = null;
  /** The moves of the game in its archive, once `followGame` is running. @type {string[]} */
  moves = [];
  #process;

  /** @param {string[]} args */
  static async start(args) {
    const host = new Host(args);
    await once(host.#process, "spawn").catch((cause) => {
      throw new Error(`Cannot run ${ADOUBE}. Build it, or set ADOUBE.`, { cause });
    });
    return host;
  }

  /** @param {string[]} args */
  constructor(args) {
    this.#process = spawn(ADOUBE, args, { stdio: ["ignore", "pipe", "pipe"] });
    for (const stream of [this.#process.stdout, this.#process.stderr]) {
      stream.setEncoding("utf8").on("data", (text) => {
        this.output += text;
      });
    }
    this.#process.on("close", (code) => {
      this.ending = { code };
    });
  }

  /** Keeps `moves` up to date until the program ends. */
  async followGame() {
    while (!this.ending) {
      // A look may fail while the program starts or ends. A test that needed it says so.
      this.moves = await this.#fetchMoves().catch(() => this.moves);
      await setTimeout(POLL_MS);
    }
  }

  /** As a crash would: with no chance to stop the motors. */
  async kill() {
    if (this.#process.kill("SIGKILL")) await once(this.#process, "close");
  }

  async #fetchMoves() {
    const address = this.output.match(/http:\/\/127\.0\.0\.1:\d+/);
    if (!address) return [];
    const response = await fetch(`${address[0]}/api/games/1`);
    const game = /** @type {{ moves: { san: string }[] }} */ (await response.json());
    return game.moves.map(({ san }) => san);
  }
}
