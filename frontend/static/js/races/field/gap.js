// How far a racer is from the rival who matters most: the one just ahead, or a leader's pursuer.

import { duration } from "../../duration.js";
import { gettext } from "../../words.js";
import { nameOf } from "./places.js";

/** @import { Racer } from "../types" */

/** Empty when progress is not what parts them. @param {Racer} racer @param {Racer[]} ranked */
export function gapOf(racer, ranked) {
  const at = ranked.indexOf(racer);
  const [isAhead, rival] = [at === 0, ranked[at ? at - 1 : 1]];
  if (!rival) return "";
  const name = nameOf(rival);
  const finishers = [racer, rival].filter(({ status }) => status === "won").length;
  const points = (racer.progress - rival.progress) * (isAhead ? 1 : -1);
  if (finishers === 1 || (!finishers && points < 0)) return "";
  if (racer.place && racer.place === rival.place) return gettext("Level with %(name)s.", { name });
  if (!finishers && !points) {
    return isAhead
      ? gettext("Level with %(name)s, who got there later.", { name })
      : gettext("Level with %(name)s, who got there first.", { name });
  }
  const apart = Math.abs((racer.time_ms ?? 0) - (rival.time_ms ?? 0));
  const gap = finishers ? duration(apart) : `${points}%`;
  return isAhead
    ? gettext("%(gap)s ahead of %(name)s.", { gap, name })
    : gettext("%(gap)s behind %(name)s.", { gap, name });
}
