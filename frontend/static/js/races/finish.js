// The screen at the end of a racer's game. It stays live while others play on.

import { gettext, ngettext } from "../words.js";
import { byId, write } from "./elements.js";
import { gapOf } from "./field/gap.js";
import { useLanes } from "./field/lanes.js";
import { ordinal } from "./field/places.js";
import { showPodium } from "./field/podium.js";
import { onRace, showRematch } from "./race.js";

/** @import { Race, Racer } from "./types" */

const { game: gameKey, rated } = byId("race-result").dataset;
const showLanes = useLanes(byId("result-lanes"));

onRace((race) => {
  const ranked = showLanes(race);
  const racer = ranked.find(({ game }) => game === gameKey);
  const isOver = race.phase === "over";
  byId("race-result").classList.toggle("over", isOver && !race.void);
  if (isOver) showPodium(byId("podium"), race);
  showRematch(race);
  const link = document.getElementById("race-link"); // an event has its own way on
  if (link) write(link, isOver ? gettext("Results") : gettext("Watch the others"));
  if (!racer) return;
  byId("race-result").classList.toggle("won", racer.place === 1);
  write(byId("result-title"), title(race, racer));
  write(byId("race-verdict"), verdict(race, racer, ranked).filter(Boolean).join(" "));
});

/** @param {Race} race @param {Racer} racer */
function title({ count, seat, void: isVoid }, racer) {
  if (isVoid) return gettext("This race is void");
  if (!racer.place) return gettext("Waiting for a place");
  if (racer.place === 1 && racer.seat === seat) return gettext("You won!");
  return gettext("%(place)s of %(count)s", { place: ordinal(racer.place), count });
}

/** @param {Race} race @param {Racer} racer @param {Racer[]} ranked */
function verdict(race, racer, ranked) {
  if (race.void) {
    return [
      rated
        ? gettext("Someone never made a move, so no rating changed.")
        : gettext("Nobody made a move."),
    ];
  }
  const { playing } = race;
  if (playing)
    return [
      ngettext("%(count)s racer is still playing.", "%(count)s racers are still playing.", playing),
    ];
  return [gapOf(racer, ranked), rated && race.phase === "over" && rating(racer)];
}

/** @param {Racer} racer */
function rating({ rating_change: change }) {
  if (change === null)
    return gettext(
      "No rating changed, since the winner is already three wins ahead of this rival.",
    );
  return gettext("Rating %(change)s.", { change: `${change < 0 ? "−" : "+"}${Math.abs(change)}` });
}
