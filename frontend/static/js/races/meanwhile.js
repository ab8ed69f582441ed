// A solo game that is played while waiting for a rated race.

import { notify } from "../game/notices.js";
import { gettext } from "../words.js";
import { byId, make } from "./elements.js";
import { carry, joinQueue, takeCarried } from "./queue.js";

/** Long enough to read why the table goes, and short enough to see the countdown. */
const LEAVING_MS = 1200;

export function start() {
  const pool = takeCarried();
  if (!pool) return;
  const carryOn = () => carry(pool);
  const queue = joinQueue(pool, {
    onMessage({ type, game }) {
      if (type !== "matched") return;
      leave();
      notify("queue", gettext("A rival is here. This game stays saved."));
      setTimeout(() => location.assign(`/games/${game}/`), LEAVING_MS);
    },
    onStatus: (status) => status === "refused" && leave(),
  });

  function leave() {
    queue.close();
    notify("queue");
    removeEventListener("pagehide", carryOn);
  }

  addEventListener("pagehide", carryOn);
  byId("notices").append(Object.assign(make("p"), { id: "queue" }));
  notify("queue", gettext("Looking for a rated rival…"), { [gettext("Stop waiting")]: leave });
}
