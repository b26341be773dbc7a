// The socket to the program, which comes back by itself when it is lost.

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;

/**
 * @template Message, Request
 * @param {object} listener
 * @param {(message: Message) => void} listener.onMessage
 * @param {(connected: boolean) => void} listener.onLink
 * @returns {(request: Request) => void} Drops a request while there is no link: played later, it
 *   would be a surprise.
 */
export function connect({ onMessage, onLink }, route = "api/socket") {
  const address = new URL(route, location.href);
  address.protocol = location.protocol === "https:" ? "wss:" : "ws:";
  let retryMs = FIRST_RETRY_MS;
  let socket = open();

  function open() {
    const opened = new WebSocket(address);
    opened.onopen = () => onLink(true);
    opened.onmessage = (event) => {
      retryMs = FIRST_RETRY_MS;
      onMessage(JSON.parse(event.data));
    };
    opened.onclose = () => {
      onLink(false);
      setTimeout(() => {
        socket = open();
      }, retryMs);
      retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
    };
    return opened;
  }

  return (request) => {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(request));
  };
}
