// Waits in the queue for a quick match, and goes to the table when there is one.

import { keepAwake } from "../awake.js";
import { duration } from "../duration.js";
import { gettext } from "../words.js";
import { byId, notice, write } from "./elements.js";
import { carry, joinQueue } from "./queue.js";

const { suits, format } = byId("queue").dataset;
const pool = `${suits}/${format}`;
const since = performance.now();
setInterval(() => write(byId("waited"), duration(performance.now() - since)), 250);
keepAwake(true);

joinQueue(pool, {
  onMessage({ type, rating, game }) {
    if (type === "waiting")
      write(byId("rating"), gettext("Your rating is %(rating)s.", { rating }));
    if (type === "matched") location.replace(`/games/${game}/`);
  },
  onStatus: (status, reason) => notice(status === "open" ? "" : reason || gettext("Reconnecting…")),
});
byId("meanwhile").onclick = () => carry(pool);
