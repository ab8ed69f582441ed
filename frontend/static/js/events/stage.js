// What is happening and for how long: the headline, the clock, and the lanes of the round.

import { duration } from "../duration.js";
import { byId, write } from "../races/elements.js";
import { useLanes } from "../races/field/lanes.js";
import { connect } from "../socket.js";
import { gettext, ngettext } from "../words.js";
import { onEvent } from "./event.js";

/** @import { EventNews } from "./types" */

const TICK_MS = 200;
const HURRY_MS = 10_000;
const DAY_MS = 86_400_000;

/** The projector shows the leaders, even if it is signed in as someone who races. */
const query = byId("event").matches(".projector") ? "?watch" : "";

/** @type {EventNews | null} */
let event = null;
/** On this page's steady clock, since the device's own time may be wrong. */
let [dueAt, startsAt, limit] = [Infinity, Infinity, 0];
/** @type {{ key: string | null, close?: () => void }} */
let followed = { key: null };

onEvent((news) => {
  event = news;
  dueAt = news.next_ms === null || news.held ? Infinity : performance.now() + news.next_ms;
  follow(news.phase === "round" ? news.race : null);
  write(byId("round-count"), ngettext("%(count)s round", "%(count)s rounds", news.rounds));
  tick();
});
setInterval(tick, TICK_MS);

/** Milliseconds until the cards of this round are shown. */
export const countIn = () => startsAt - performance.now();

/** @param {string | null} key */
function follow(key) {
  if (key === followed.key) return;
  followed.close?.();
  followed = { key };
  startsAt = Infinity;
  byId("lanes").replaceChildren();
  if (!key) return;
  const showLanes = useLanes(byId("lanes"));
  followed.close = connect(`/ws/races/${key}/${query}`, {
    onMessage(race) {
      if (race.type !== "race") return;
      startsAt = Math.min(startsAt, performance.now() - race.clock_ms);
      limit = race.limit_ms;
      showLanes(race);
    },
  }).close;
}

function tick() {
  if (!event) return;
  const now = performance.now();
  const left = event.phase === "round" ? Math.min(startsAt + limit - now, limit) : dueAt - now;
  const shown = left > 0 && left < DAY_MS;
  write(byId("headline"), headline(event, left));
  write(byId("clock"), shown ? duration(left + 999) : "");
  byId("clock").classList.toggle("hurry", left < HURRY_MS);
}

/** @param {EventNews} event @param {number} left */
function headline({ phase, round, rounds, held, playing }, left) {
  const next = { round: round + 1, rounds };
  if (phase === "over") return gettext("Final standings");
  if (phase === "round") return gettext("Round %(round)s of %(rounds)s", { round, rounds });
  if (held) return gettext("The host is holding round %(round)s", next);
  if (left === Infinity) {
    return playing ? gettext("Waiting for the host to start") : gettext("Waiting for players");
  }
  if (left >= DAY_MS) return gettext("Open for entries");
  if (left > 0 && next.round === rounds && round) return gettext("The last round starts in");
  if (left > 0) return gettext("Round %(round)s of %(rounds)s starts in", next);
  return !round && playing < 2 ? gettext("Waiting for players") : gettext("Dealing…");
}
