// What just happened in a race, in a few words.

import { gettext } from "../../words.js";
import { nameOf, ordinal } from "./places.js";

/** @import { News, Race, Racer } from "../types" */

/** The first moves shuffle everyone, which is no news. */
const SETTLING_MS = 6000;

/** Makes a function that gives the biggest news in each state of the race, if there is any. */
export function useNews() {
  /** @type {Map<number, Racer>} */
  let before = new Map();
  /** Whether each rival was ahead of oneself, the last time that the two were not level. */
  const wasAhead = /** @type {Map<number, boolean>} */ (new Map());
  let leader = 0;

  /** @param {Racer} own @param {Racer[]} ranked @returns {News[]} */
  function passes(own, ranked) {
    return ranked.flatMap((rival) => {
      if (rival.progress === own.progress) return [];
      const [ahead, was] = [rival.progress > own.progress, wasAhead.get(rival.seat)];
      wasAhead.set(rival.seat, ahead);
      if (was !== !ahead) return [];
      const name = nameOf(rival);
      return ahead
        ? { kind: "passed", text: gettext("%(name)s passed you.", { name }) }
        : { kind: "passing", text: gettext("You passed %(name)s.", { name }) };
    });
  }

  /** @param {Racer[]} ranked @param {Racer | undefined} own @returns {News[]} */
  function lead([first, second], own) {
    if (first.seat === leader || first.progress <= (second?.progress ?? 0)) return [];
    leader = first.seat;
    return first === own
      ? [{ kind: "passing", text: gettext("You took the lead.") }]
      : [{ kind: "lead", text: gettext("%(name)s took the lead.", { name: nameOf(first) }) }];
  }

  /** @param {Race} race @param {Racer[]} ranked @returns {News | undefined} */
  return (race, ranked) => {
    const own = ranked.find(({ seat }) => seat === race.seat);
    const changes = ranked.flatMap((racer) => change(racer, before.get(racer.seat), race));
    const passing = own?.status === "playing" ? passes(own, ranked) : [];
    const leading = lead(ranked, own);
    before = new Map(ranked.map((racer) => [racer.seat, racer]));
    const ownLead = leading.filter(({ kind }) => kind === "passing");
    const isSettled = (race.clock_ms ?? 0) > SETTLING_MS;
    return [...changes, ...ownLead, ...(isSettled ? passing : []), ...leading][0];
  };
}

/** @param {Racer} racer @param {Racer | undefined} was @param {Race} race @returns {News[]} */
function change(racer, was, race) {
  if (!was) return [];
  const [name, own] = [nameOf(racer), racer.seat === race.seat];
  if (racer.status === "won" && was.status !== "won") {
    const place = ordinal(racer.place ?? 1);
    const text = own
      ? gettext("You finished %(place)s.", { place })
      : gettext("%(name)s finished %(place)s.", { name, place });
    return [{ kind: "end", text }];
  }
  if (racer.status === "lost" && was.status !== "lost") {
    if ((racer.time_ms ?? 0) >= race.limit_ms)
      return [{ kind: "end", text: gettext("Time is up.") }];
    return own || race.phase === "over"
      ? []
      : [{ kind: "lead", text: gettext("%(name)s is out.", { name }) }];
  }
  if (racer.runs <= was.runs) return [];
  return own
    ? [{ kind: "own-run", text: gettext("You completed a run!") }]
    : [{ kind: "run", text: gettext("%(name)s completed a run.", { name }) }];
}
