// A race under way: its lanes, the time left, and a line on what just happened.

import { duration } from "../duration.js";
import { byId, write } from "./elements.js";
import { ordinal, useLanes } from "./lanes.js";
import { onRace, raceClock } from "./race.js";

/** @import { Race, Racer } from "./types" */

const TICK_MS = 100;
const HURRY_MS = 60_000;

const showLanes = useLanes(byId("lanes"));
/** @type {Race | null} */
let before = null;
let leader = 0;

onRace((race) => {
  const [first, second] = showLanes(race);
  const leads = first.progress > (second?.progress ?? 0);
  const news = race.void
    ? "A racer never came, so this race is not rated."
    : (finishNews(race) ?? (leads && first.seat !== leader ? leadNews(first, race) : null));
  if (news) write(byId("race-news"), news);
  if (leads) leader = first.seat;
  before = race;
  tick();
});
setInterval(tick, TICK_MS);

function tick() {
  if (!before) return;
  const elapsed = raceClock();
  const left = before.limit_ms - elapsed;
  const time =
    elapsed < 0 ? `Starts in ${Math.ceil(-elapsed / 1000)}` : `${duration(left + 999)} left`;
  write(byId("race-clock"), before.phase === "over" ? "Over" : time);
  byId("race-clock").classList.toggle("hurry", left < HURRY_MS && before.phase !== "over");
}

/** @param {Race} race */
function finishNews(race) {
  const racer = race.racers.find(
    ({ status }, index) => status !== (before?.racers[index].status ?? "playing"),
  );
  if (!racer) return null;
  const name = nameOf(racer, race);
  if (racer.status === "won") return `${name} finished ${racer.place ? ordinal(racer.place) : ""}.`;
  if ((racer.time_ms ?? 0) >= race.limit_ms) return "Time is up.";
  const stays = race.racers.some(({ seat, status }) => seat === race.seat && status === "playing");
  const isRated = byId("race").dataset.kind === "rated";
  return stays && isRated
    ? `${name} resigned. Finish or resign to end the race.`
    : `${name} resigned.`;
}

/** @param {Racer} racer @param {Race} race */
const leadNews = (racer, race) => `${nameOf(racer, race)} took the lead.`;

/** Set apart, since a name may run right to left. @param {Racer} racer @param {Race} race */
const nameOf = (racer, race) => (racer.seat === race.seat ? "You" : `\u2068${racer.name}\u2069`);
