// A TCP proxy on loopback, which a test can cut or make go dead.

import { once } from "node:events";
import { connect, createServer } from "node:net";

export class Cable {
  address = "";
  #sockets = new Set();
  #isCut = false;

  /** Leads to `target` until the test ends. With a `path`, it serves only what is under that. */
  static async to(test, target, path = "") {
    const cable = new Cable();
    const server = createServer((near) => cable.#carry(near, new URL(target), path));
    await once(server.listen(0, "127.0.0.1"), "listening");
    cable.address = `http://127.0.0.1:${server.address().port}${path}`;
    test.after(() => {
      cable.cut();
      server.close();
    });
    return cable;
  }

  /** Breaks every connection, and each new one until it is mended. */
  cut() {
    this.#isCut = true;
    for (const socket of this.#sockets) socket.destroy();
  }

  mend() {
    this.#isCut = false;
  }

  /** The present connections stay open, and lose all that is sent. */
  deaden() {
    for (const socket of this.#sockets) socket.removeAllListeners("data");
  }

  #carry(near, { hostname, port }, path) {
    if (this.#isCut) return near.destroy();
    const far = connect(Number(port), hostname);
    near.on("data", (bytes) => far.write(path ? withoutPath(bytes, path) : bytes));
    far.on("data", (bytes) => near.write(bytes));
    for (const socket of [near, far]) {
      this.#sockets.add(socket);
      socket.setNoDelay();
      socket.on("error", () => socket.destroy());
      socket.on("close", () => {
        this.#sockets.delete(socket);
        (socket === near ? far : near).end();
      });
    }
  }
}

/** On loopback each request begins a chunk. One that strays from the path is sent to a 404. */
function withoutPath(bytes, path) {
  const rewritten = bytes.toString("latin1").replace(/^(GET|POST) (\S+)/, (_, method, route) => {
    return `${method} ${route.startsWith(`${path}/`) ? route.slice(path.length) : "/astray"}`;
  });
  return Buffer.from(rewritten, "latin1");
}
