// The curve above a replay's slider: progress, the deals, and the review's turning point.

import { part } from "./parts.js";

/** @import { Frame } from "./film.js" */

const WIDTH = 1000;
const HEIGHT = 100;

/** @param {Frame[]} frames @param {number | undefined} turn */
export function drawTimeline(frames, turn) {
  const x = (/** @type {number} */ index) => ((index / (frames.length - 1)) * WIDTH).toFixed(1);
  const upright = (/** @type {number} */ index) => `M${x(index)} 0V${HEIGHT}`;
  const peak = Math.max(1, ...frames.map(({ progress }) => progress));
  const y = (/** @type {number} */ progress) => Math.round(HEIGHT * (1 - progress / peak));
  const curve = frames.map(({ progress }, index) => `L${x(index)} ${y(progress)}`);
  const deals = frames.map(({ action }, index) => (action === "deal" ? upright(index) : ""));
  const paths = {
    curve: `M0 ${HEIGHT}${curve.join("")}V${HEIGHT}`,
    deals: deals.join(""),
    turn: turn === undefined ? "" : upright(turn),
  };
  for (const [id, path] of Object.entries(paths)) {
    part(`#${id}`, SVGPathElement).setAttribute("d", path);
  }
}
