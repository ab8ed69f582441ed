// The race's part of the screen at the end of a game. It stays live while others play on.

import { byId, write } from "./elements.js";
import { ordinal, plural, useLanes } from "./lanes.js";
import { onRace, showRematch } from "./race.js";

/** @import { Race } from "./types" */

const gameKey = byId("race-result").dataset.game;
const showLanes = useLanes(byId("result-lanes"));

onRace((race) => {
  showLanes(race);
  showRematch(race);
  write(byId("race-verdict"), verdict(race));
  write(byId("race-link"), race.phase === "over" ? "Results" : "Watch the others");
  const own = race.racers.find(({ game }) => game === race.you && game === gameKey);
  // Clearing the table is not yet winning the race.
  if (own?.status === "won" && own.place !== 1) write(byId("result-title"), "You finished");
});

/** @param {Race} race */
function verdict(race) {
  if (race.void) return "A racer never came, so this race is not rated.";
  const own = race.racers.find(({ seat }) => seat === race.seat);
  const playing = race.racers.filter(({ status }) => status === "playing").length;
  const change = own?.rating_change ?? null;
  return [
    own?.place && `You came ${ordinal(own.place)} of ${race.racers.length}.`,
    change !== null && `Rating ${change < 0 ? "−" : "+"}${Math.abs(change)}.`,
    playing && `${plural(playing, "racer")} still playing.`,
  ]
    .filter(Boolean)
    .join(" ");
}
