// The time, moves, score and par above the table.

import { duration } from "../duration.js";
import { byId, extra } from "./notices.js";

/** @import { Clock, Intent, State } from "../types" */

const PAR_RETRY_MS = 5000;
let clockTimer = 0;

/** @param {State} state @param {State | null} before @param {Intent | null} intent */
export function showCounts(state, before, intent) {
  byId("moves").textContent = String(state.moves);
  byId("score").textContent = String(state.score);
  if (!before) showPar();
  else extra(import("./help/narration.js"), ({ narrate }) => narrate(state, before, intent));
}

/** @param {Clock} clock */
export function showClock({ clock_ms, ticking }) {
  const readAt = performance.now();
  const tick = () => {
    const elapsed = clock_ms + (ticking ? performance.now() - readAt : 0);
    byId("time").textContent = duration(elapsed);
    clearTimeout(clockTimer);
    if (ticking) clockTimer = setTimeout(tick, 1000 - (elapsed % 1000));
  };
  tick();
}

/** @param {number} count */
export function showAudience(count) {
  byId("audience").hidden = !count;
  byId("watchers").textContent = String(count);
}

/** The server works par out when it is first asked, so the table does not wait for it. */
async function showPar() {
  const url = document.getElementById("par")?.dataset.url;
  try {
    if (url) byId("par").textContent = (await (await fetch(url)).json()).par ?? "–";
  } catch {
    setTimeout(showPar, PAR_RETRY_MS); // the server is busy or away
  }
}
