// The page's event socket. It shows each element whose `data-when` names something that is so.

import { keepAwake } from "../awake.js";
import { shownName } from "../names.js";
import { byId, write } from "../races/elements.js";
import { connect } from "../socket.js";
import { gettext } from "../words.js";

/** @import { EventNews } from "./types" */

const MOST_ROUNDS = 20;

const { key, most, visited } = byId("event").dataset;
/** @type {((event: EventNews) => void)[]} */
const listeners = [];

connect(`/ws/events/${key}/`, {
  onMessage(message) {
    if (message.type !== "event") return;
    for (const named of [...message.standings, message.replay]) {
      if (named) named.name = shownName(named.name);
    }
    showFacts(factsOf(message));
    keepAwake(message.phase !== "over");
    for (const listener of listeners) listener(message);
  },
  onStatus: (status, reason) => notice(status === "open" ? "" : reason || gettext("Reconnecting…")),
});

/** @param {(event: EventNews) => void} listener */
export const onEvent = (listener) => listeners.push(listener);

/** @param {string} message Empty to clear it. */
export function notice(message) {
  write(byId("event-notice"), message);
  byId("event-notice").hidden = !message;
}

/** @param {EventNews} event @returns {Record<string, boolean>} */
function factsOf({ phase, round, rounds, playing, held, you, next_ms }) {
  const full = playing >= Number(most);
  const waits = phase === "round" && !you;
  return {
    [phase]: true,
    full,
    open: !full,
    joinable: !full && (phase === "break" || (phase === "round" && round < rounds)),
    held,
    due: next_ms !== null && !held,
    growable: round > 0 && rounds < MOST_ROUNDS,
    late: waits && round < rounds,
    "too-late": waits && round === rounds,
    "at-table": phase === "round" && you === visited,
  };
}

/** @param {Record<string, boolean>} facts */
function showFacts(facts) {
  for (const element of document.querySelectorAll("[data-when]")) {
    const wanted = (element.getAttribute("data-when") ?? "").split("|");
    element.toggleAttribute("hidden", !wanted.some((fact) => facts[fact]));
  }
}
