// At the table of an event's round: when the game is over, follow the event to what comes next.

import { keepAwake } from "../awake.js";
import { byId } from "../races/elements.js";
import { connect } from "../socket.js";

/** Time to see one's own result before the standings. */
const LINGER_MS = 4000;

const { key, game } = byId("event").dataset;

document.addEventListener("spiderweb:state", function atState(state) {
  if (/** @type {CustomEvent} */ (state).detail.status === "playing") return;
  document.removeEventListener("spiderweb:state", atState);
  keepAwake(true);
  connect(`/ws/events/${key}/`, { onMessage: (event) => event.type === "event" && follow(event) });
});

/** @param {import("./types").EventNews} event */
function follow({ phase, you, status }) {
  const toEvent = () => location.replace(`/events/${key}/`);
  if (status !== "in") toEvent();
  else if (phase === "round" && you && you !== game) location.replace(`/games/${you}/`);
  else if (phase !== "round" || !you) setTimeout(toEvent, LINGER_MS);
}
