// The first three on their steps.

import { gettext } from "../words.js";
import { make } from "./elements.js";
import { figureOf } from "./lanes.js";
import { roleOf } from "./places.js";

/** @import { Race } from "./types" */

const STEPS = 3;
const COLOURS = 16;

/** For a race that is over. @param {HTMLElement} list @param {Race} race */
export function showPodium(list, race) {
  const placed = race.racers.filter(({ place }) => place);
  const best = placed.sort((a, b) => (a.place ?? 0) - (b.place ?? 0)).slice(0, STEPS);
  const steps = best.map((racer) => {
    const own = racer.seat === race.seat;
    const step = make(
      "li",
      `colour-${race.racers.indexOf(racer) % COLOURS}${own ? " you" : ""}`,
      make("i", "runner"),
      make("bdi", "", racer.name),
      make("span", "badge", roleOf(racer) || (own ? gettext("you") : "")),
      make("span", "step", make("b", "", String(racer.place)), figureOf(racer)),
    );
    step.dataset.place = String(racer.place);
    return step;
  });
  // Drawn again only for a change, since the steps rise each time.
  if (list.textContent !== steps.map(({ textContent }) => textContent).join("")) {
    list.replaceChildren(...steps);
  }
  list.hidden = !steps.length;
}
