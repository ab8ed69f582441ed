// A JSON socket that notices a dead line and reconnects, waiting longer each time.

/** @import { SocketStatus } from "./types" */

const SIGNED_OUT = 4401;
const FORBIDDEN = 4403;
const OVER_A_LIMIT = 4429;
const PING_AFTER_MS = 15_000;
const DEAD_AFTER_MS = 10_000;
const FIRST_WAIT_MS = 400;
const LONGEST_WAIT_MS = 10_000;

/**
 * @param {string | (() => string)} path
 * @param {{
 *   onMessage: (message: any) => void,
 *   onStatus?: (status: SocketStatus, reason: string) => void,
 * }} listeners
 */
export function connect(path, { onMessage, onStatus }) {
  /** @type {WebSocket | null} */
  let socket = null;
  let wait = FIRST_WAIT_MS;
  let timer = 0;
  let awaitingWord = false;

  /** Only one thing is ever due: a ping, giving up on the line, or the next try. */
  function schedule(/** @type {() => void} */ step, /** @type {number} */ milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(step, milliseconds);
  }

  function open() {
    if (socket) giveUp();
    const address = typeof path === "string" ? path : path();
    socket = new WebSocket(location.origin.replace("http", "ws") + address);
    schedule(retry, DEAD_AFTER_MS);
    socket.onopen = () => {
      heard();
      onStatus?.("open", "");
    };
    socket.onmessage = ({ data }) => {
      heard();
      wait = FIRST_WAIT_MS;
      onMessage(JSON.parse(data));
    };
    socket.onclose = ({ code, reason }) => {
      if (code === FORBIDDEN) {
        close();
        onStatus?.("refused", reason);
      } else if (code === OVER_A_LIMIT) {
        wait = LONGEST_WAIT_MS;
        retry(reason);
      } else if (code === SIGNED_OUT)
        retry(reason, "signed_out"); // they may sign in in another tab
      else retry();
    };
  }

  function heard() {
    awaitingWord = false;
    schedule(() => send({ do: "ping" }), PING_AFTER_MS);
  }

  function retry(reason = "", /** @type {SocketStatus} */ status = "reconnecting") {
    hangUp();
    // The random part keeps everyone from coming back at once after a restart.
    schedule(open, wait * (0.5 + Math.random() / 2));
    wait = Math.min(wait * 2, LONGEST_WAIT_MS);
    onStatus?.(status, reason);
  }

  function hangUp() {
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }

  /** False when the line is down and nothing was sent. @param {object} message */
  function send(message) {
    if (socket?.readyState !== WebSocket.OPEN) return false;
    socket.send(JSON.stringify(message));
    if (!awaitingWord) schedule(retry, DEAD_AFTER_MS);
    awaitingWord = true;
    return true;
  }

  function close() {
    hangUp();
    clearTimeout(timer);
    removeEventListener("online", open);
    removeEventListener("offline", giveUp);
  }

  const giveUp = () => retry();
  addEventListener("online", open);
  addEventListener("offline", giveUp);
  open();
  return { send, close };
}
