// The curve above a replay's slider: progress or, after a review, the chance of winning.

import { part } from "./parts.js";

/** @import { Coach } from "./asking.js" */
/** @import { Frame } from "./film.js" */

const WIDTH = 1000;
const HEIGHT = 100;

/** @param {Frame[]} frames @param {Coach} [coach] */
export function drawTimeline(frames, coach) {
  const last = Math.max(frames.length - 1, 1);
  const x = (/** @type {number} */ index) => ((index / last) * WIDTH).toFixed(1);
  const y = (/** @type {number} */ percent) => (HEIGHT * (1 - percent / 100)).toFixed(1);
  const deals = frames.map(({ action }, index) => (action === "deal" ? `M${x(index)} 0V100` : ""));
  const paths = { curve: "", deals: deals.join(""), decisions: "", luck: "", costly: "" };
  if (coach) {
    let before = coach.changes[0][2];
    for (const [frame, played, seen] of coach.changes) {
      const half = Math.max(frame - 0.5, 0);
      paths.curve += `H${x(half)}V${y(played)}H${x(frame)}V${y(seen)}`;
      const decision = `M${x(half)} ${y(before)}V${y(played)}`;
      paths.decisions += decision;
      if (coach.mistakes.some((each) => each.frame + 1 === frame)) paths.costly += decision;
      paths.luck += `M${x(frame)} ${y(played)}V${y(seen)}`;
      before = seen;
    }
  } else {
    const peak = Math.max(1, ...frames.map(({ progress }) => progress));
    const steps = frames.map(({ progress }, index) => `L${x(index)} ${y((100 * progress) / peak)}`);
    paths.curve = steps.join("");
  }
  paths.curve = `M0 ${HEIGHT}${paths.curve}H${WIDTH}V${HEIGHT}`;
  for (const [id, path] of Object.entries(paths)) {
    part(`#${id}`, SVGPathElement).setAttribute("d", path);
  }
}
