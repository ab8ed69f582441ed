// Waits in the queue for a quick match, and goes to the table when there is one.

import { duration } from "../duration.js";
import { connect } from "../socket.js";
import { byId, notice, write } from "./elements.js";

const since = performance.now();
setInterval(() => write(byId("waited"), duration(performance.now() - since)), 250);

connect(`/ws/races/quick/${byId("queue").dataset.suits}/${byId("queue").dataset.format}/`, {
  onMessage(message) {
    if (message.type === "waiting") write(byId("rating"), ` · your rating is ${message.rating}`);
    if (message.type === "matched") location.replace(`/games/${message.game}/`);
  },
  onStatus: (status, reason) => notice(status === "open" ? "" : reason || "Reconnecting…"),
});
