// The results of an event that has just ended. If the host adds a round, the page follows.

import { byId } from "../races/elements.js";
import { connect } from "../socket.js";

const { key } = byId("event").dataset;

connect(`/ws/events/${key}/`, {
  onMessage({ type, phase }) {
    if (type === "event" && phase !== "over") location.replace(`/events/${key}/`);
  },
});
