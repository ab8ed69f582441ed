// The time, moves, score and par above the table, and each change in words for a screen reader.

import { cardName, suitName } from "../board/faces.js";
import { duration } from "../duration.js";
import { gettext } from "../words.js";
import { announce, byId } from "./notices.js";

/** @import { Clock, Intent, State } from "../types" */

const PAR_RETRY_MS = 5000;
let clockTimer = 0;

/** @param {State} state @param {State | null} before @param {Intent | null} intent */
export function showCounts(state, before, intent) {
  byId("moves").textContent = String(state.moves);
  byId("score").textContent = String(state.score);
  if (!before) showPar();
  else if (state.seq === before.seq + 1) announce(describe(state, before, intent));
  else announce(gettext("The table has changed."));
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

/** @param {State} after @param {State} before @param {Intent | null} intent */
function describe(after, before, intent) {
  const said = [];
  if (after.undos > before.undos) {
    said.push(intent?.do === "restart" ? gettext("Restarted.") : gettext("Undone."));
  } else if (after.stock < before.stock) {
    const cards = after.columns.flatMap(({ up }) => up.slice(-1).map(cardName)).join(", ");
    said.push(gettext("Dealt. The columns end in: %(cards)s.", { cards }));
  }
  after.columns.forEach(({ down, up }, index) => {
    const [was, column] = [before.columns[index], index + 1];
    const came = down + up.length - was.down - was.up.length;
    if (came > 0 && came <= up.length && after.stock === before.stock) {
      const card = cardName(up[up.length - came]);
      said.unshift(gettext("Moved the %(card)s to column %(column)s.", { card, column }));
    }
    if (down < was.down) said.push(gettext("Turned the %(card)s.", { card: cardName(up[0]) }));
    if (came && !up.length) said.push(gettext("Column %(column)s is empty.", { column }));
  });
  for (const suit of after.runs.slice(before.runs.length)) {
    said.push(gettext("Completed a run of %(suit)s.", { suit: suitName(suit) }));
  }
  return said.join(" ");
}
