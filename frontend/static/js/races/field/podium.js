// The first three on their steps.

import { gettext } from "../../words.js";
import { make } from "../elements.js";
import { figureOf } from "./lanes.js";
import { bareName, colourOf, inOrder, roleOf } from "./places.js";

/** @import { Race } from "../types" */

const STEPS = 3;

/** For a race that is over. @param {HTMLElement} list @param {Race} race */
export function showPodium(list, race) {
  const best = inOrder(race)
    .filter(({ place }) => place)
    .slice(0, STEPS);
  const steps = best.map((racer) => {
    const own = racer.seat === race.seat;
    const step = make(
      "li",
      `${colourOf(racer)}${own ? " you" : ""}`,
      make("i", "runner"),
      make("bdi", "", bareName(racer)),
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
