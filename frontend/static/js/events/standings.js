// Lines of the standings. Names only ever go in as text.

import { make } from "../races/elements.js";
import { ngettext } from "../words.js";

/** @import { EventNews } from "./types" */

/** @param {number} count */
export const pointCount = (count) => ngettext("%(count)s point", "%(count)s points", count);

/** @param {number} count */
export const headCount = (count) => ngettext("%(count)s player", "%(count)s players", count);

/** Until a round is scored, there are only names. @param {EventNews} event */
export const hasScores = ({ standings }) => Boolean(standings[0]?.points);

/** @param {EventNews} event @param {number} index */
export function lineOf(event, index) {
  const { name, points, place } = event.standings[index];
  const item = make("li", index === event.line ? "you" : "", make("bdi", "name", name));
  if (hasScores(event)) {
    const gain = event.phase === "break" && event.gains[index];
    item.prepend(
      make("span", points ? `place place-${place}` : "place", points ? `${place}` : "–"),
    );
    item.append(make("span", "gain", gain ? `+${gain}` : ""), make("b", "points", `${points}`));
  }
  return item;
}
