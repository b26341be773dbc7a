// The real `adoube`, at the other end of the cable.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import WebSocket from "ws";

const BUILT = fileURLToPath(new URL("../../../target/debug/adoube", import.meta.url));
const ADOUBE = process.env.ADOUBE ?? BUILT;

export class Host {
  /** All that it has printed, errors included. */
  output = "";
  /** Set once it has ended and all of its output is in. @type {{ code: number | null } | null} */
  ending = null;
  /** The game so far. @type {string[]} */
  moves = [];
  /** The next thing to do. */
  prompt = "";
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

  /** Where it serves its page, once it has said. */
  get address() {
    return this.output.match(/http:\/\/(127\.0\.0\.1:\d+)\D/)?.[1];
  }

  /** Keeps `moves` and `prompt` up to date, as a person who looks at the page would see them. */
  watchPage() {
    const socket = new WebSocket(`ws://${this.address}/api/socket`);
    socket.on("error", (error) => {
      this.output += `(The page's socket failed: ${error.message})\n`;
    });
    socket.on("message", (text) => {
      const { type, game, prompt } = JSON.parse(text.toString());
      if (type !== "view") return;
      this.moves = game.moves.map((/** @type {{ san: string }} */ move) => move.san);
      this.prompt = prompt.text;
    });
  }

  /** As a crash would: with no chance to stop the motors. */
  async kill() {
    if (this.#process.kill("SIGKILL")) await once(this.#process, "close");
  }
}
