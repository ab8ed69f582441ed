// The page's one line to its race: news, clock and reactions.

import { aside } from "../game/aside.js";
import { connect } from "../socket.js";
import { gettext, ngettext } from "../words.js";
import { byId, make, notice } from "./elements.js";

/** @import { Race } from "./types" */

const REACTION_MS = 2500;
const NOTICE_MS = 4000;

/** @type {((race: Race) => void)[]} */
const listeners = [];
/** @type {Race | null} */
let latest = null;
/** When the race starts, on this page's steady clock. The device's own time may be wrong. */
let startsAt = Infinity;

export const { key } = byId("race").dataset;

/** @param {any} message */
function onMessage(message) {
  if (message.type === "race") {
    latest = message;
    // A message can only be late, so the earliest estimate is the best.
    if (message.clock_ms !== null) {
      startsAt = Math.min(startsAt, performance.now() - message.clock_ms);
    }
    for (const listener of listeners) listener(message);
  } else if (message.type === "reaction") showReaction(message.seat, message.emoji);
  else if (message.type === "rejected") {
    notice(message.message);
    setTimeout(notice, NOTICE_MS, "");
  }
}

// At a racer's own table, the game's socket carries the race.
const isOwnTable = JSON.parse(byId("setup")?.textContent ?? "{}").role === "player";
if (isOwnTable) {
  aside.listen(onMessage);
  // A move that changes only their count brings no word of the race.
  document.addEventListener("spiderweb:state", ({ detail: { moves } }) => {
    const own = latest?.racers.find(({ seat }) => seat === latest?.seat);
    if (!latest || !own?.moves || own.moves >= moves) return;
    const racers = latest.racers.map((each) => (each === own ? { ...own, moves } : each));
    latest = { ...latest, racers };
    for (const listener of listeners) listener(latest);
  });
}
export const { send } = isOwnTable
  ? aside
  : connect(`/ws/races/${key}/`, {
      onMessage,
      onStatus(status, reason) {
        notice(status === "open" ? "" : reason || gettext("Reconnecting to the race…"));
      },
    });

/** Calls the listener with the race as it is, and at each change. */
export function onRace(/** @type {(race: Race) => void} */ listener) {
  listeners.push(listener);
  if (latest) listener(latest);
}

/**
 * A listener that rests once Leave is pressed: if it sent the page anywhere, that would be instead.
 * @param {(race: Race) => void} listener
 */
export function unlessLeaving(listener) {
  let leaving = false;
  document.getElementById("leave")?.addEventListener("submit", () => {
    leaving = true;
  });
  return (/** @type {Race} */ race) => leaving || listener(race);
}

/** Milliseconds since the start. */
export const raceClock = () => performance.now() - startsAt;

/** @param {number} seat @param {string} emoji */
function showReaction(seat, emoji) {
  for (const name of document.querySelectorAll(`[data-seat="${seat}"]`)) {
    const bubble = make("span", "reaction", emoji);
    name.querySelector(".reaction")?.remove();
    name.append(bubble);
    setTimeout(() => bubble.remove(), REACTION_MS);
  }
}

for (const button of document.querySelectorAll("#reactions button")) {
  button.addEventListener("click", () => {
    send({ do: "react", emoji: button.getAttribute("value") });
  });
}

/** Says on the rematch button how many have pressed it. @param {Race} race */
export function showRematch({ rematch }) {
  for (const count of document.querySelectorAll("[data-rematch]")) {
    count.textContent = ` · ${ngettext("%(count)s waiting", "%(count)s waiting", rematch)}`;
    count.toggleAttribute("hidden", !rematch);
  }
}
onRace(showRematch);
