// The socket to a room. It notices a link that has gone dead, and comes back by itself.

/** @import { Message, Request } from "./protocol.js" */

/** @typedef {"up" | "lost" | "full" | "gone"} Link Only a room that is gone is not tried again. */

const PROTOCOL = "adoube-room-1";
/** @type {Partial<Record<number, Link>>} */
const CLOSE_CODES = { 4404: "gone", 1013: "full" };

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
const FULL_RETRY_MS = 20_000;
const PING_MS = 3000;
/** Silence is counted in pings and not in time, since a hidden tab's timers run late. */
const MOST_UNANSWERED = 2;

/**
 * @param {{socket: URL, seat?: string}} address
 * @param {object} listener
 * @param {(message: Message) => void} listener.onMessage
 * @param {(link: Link) => void} listener.onLink
 * @returns {(request: Request) => void} Drops a request while there is no link.
 */
export function connect(address, { onMessage, onLink }) {
  const protocols = address.seat ? [PROTOCOL, `seat.${address.seat}`] : [PROTOCOL];
  let retryMs = FIRST_RETRY_MS;
  let socket = open();

  function open() {
    const opened = new WebSocket(address.socket, protocols);
    let unanswered = 0;
    const pinger = setInterval(() => {
      if (unanswered++ < MOST_UNANSWERED) send({ type: "ping" });
      else abandon("lost");
    }, PING_MS);

    /** @param {Link} why */
    function abandon(why) {
      clearInterval(pinger);
      // Over a dead link, closing takes long to be reported.
      Object.assign(opened, { onmessage: null, onclose: null }).close();
      onLink(why);
      if (why !== "gone") retry(why === "full" ? FULL_RETRY_MS : retryMs);
    }

    opened.onclose = ({ code }) => abandon(CLOSE_CODES[code] ?? "lost");
    opened.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      unanswered = 0;
      if (message.type === "welcome") onLink("up");
      if (message.type === "pong") retryMs = FIRST_RETRY_MS;
      onMessage(message);
    };
    return opened;
  }

  /** @param {number} waitMs It is varied, or a restarted server would have everybody back at once. */
  function retry(waitMs) {
    retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
    const reopen = () => {
      socket = open();
    };
    setTimeout(reopen, waitMs * (0.5 + Math.random() / 2));
  }

  /** @param {Request} request */
  function send(request) {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(request));
  }
  return send;
}
