// Where every card lies, for a table of any size.

/** @import { Column, Shift, View } from "../types" */
/** @typedef {ReturnType<typeof layOut>} Layout */

const STOCK_ROWS = 5;
const RUNS_TO_WIN = 8;
/** In pixels. A column makes its cards shorter before it makes their top strips thinner than this. */
const EASY_STRIP = 19;
const NOTCH = 3;

/** @param {number} least @param {number} value @param {number} most */
const clamp = (least, value, most) => Math.max(least, Math.min(value, most));

/**
 * On a wide table the stock and the runs flank the columns, and on an upright one they lie below
 * them. The stock is on the side of the playing hand. No column reaches the bottom `clear` pixels.
 * @param {View} view @param {number} width @param {number} height
 */
export function layOut(view, width, height, { leftHanded = false, large = false, clear = 0 } = {}) {
  const hasTray = view.stock !== undefined;
  const flanked = hasTray && width > height * 1.15;
  const upright = hasTray && !flanked;
  const lanes = view.columns.length + (flanked ? 1.2 : 0);
  const widest = height * (hasTray ? 0.17 : 0.35);
  const cardWidth = Math.floor(Math.min((width / lanes) * (width < 800 ? 0.93 : 0.89), widest));
  const shape = upright ? clamp(1.45, (height / width) * 1.15, 1.9) : 1.42;
  const cardHeight = Math.round(cardWidth * shape);
  const pitch = Math.min(width / (lanes + (flanked ? 0.2 : 0.08)), cardWidth * 1.24);
  const top = Math.round(cardWidth * (upright ? 0.25 : 0.13));
  const laneX = (/** @type {number} */ lane) =>
    Math.round((width - cardWidth) / 2 + (lane - (lanes - 1) / 2) * pitch);

  const bottom = upright ? height - cardHeight - 2 * top : height;
  const room = Math.max(Math.min(bottom, height - clear) - top - Math.min(top, 6), 0);
  const rankSize = large
    ? Math.min(cardWidth * 0.6, 15 + cardWidth * 0.3)
    : Math.min(cardWidth / 2, 12 + cardWidth * 0.15);
  const strip = rankSize * (large ? 1.05 : 1.2);
  // Narrow cards lie far apart while there is room, which gives a finger more to aim at.
  const narrow = upright && cardWidth < 50;
  const step = clamp(strip, bottom / (narrow ? 12 : 18), cardHeight * (narrow ? 0.68 : 0.5));
  const widestDownStep = step * (narrow ? 1 : upright ? 0.7 : 0.45);

  /** A long column gives up its face-down steps first, then its spare room, then card height. */
  function squeeze(/** @type {Column} */ { down, up }) {
    const covered = Math.max(up.length - 1, 0);
    const spare = room - cardHeight - covered * step;
    const downStep = clamp(strip / 10, spare / (down || 1), widestDownStep);
    const left = room - down * downStep;
    const thinnest = Math.min(strip, large ? strip : EASY_STRIP, left / (covered + 1.4));
    const fits = (left - cardHeight) / (covered || 1);
    // In notches, so that a long column does not shift and resize its ranks at every move.
    const upStep = fits > step - 0.01 ? step : clamp(thinnest, fits - (fits % NOTCH), step);
    return {
      strip: Math.round(Math.min(strip, upStep)),
      height: Math.round(Math.min(cardHeight, left - covered * upStep)),
      tops: Array.from({ length: down + up.length }, (_, index) =>
        Math.round(top + Math.min(index, down) * downStep + Math.max(index - down, 0) * upStep),
      ),
    };
  }

  /** The places of a pile's cards. @param {number} size @param {number[]} line */
  const fan = (size, [x, y, byX, byY]) =>
    Array.from({ length: size }, (_, index) => ({
      x: Math.round(x + index * byX),
      y: Math.round(y + index * byY),
    }));

  // Runs spread to the left or downward, so that each shows its suit.
  const [near, far] = leftHanded ? [laneX(0), laneX(lanes - 1)] : [laneX(lanes - 1), laneX(0)];
  const runsTop = 3 * top + cardHeight + cardWidth / 2;
  const runsDown = Math.min(strip, (height - top - cardHeight - runsTop) / (RUNS_TO_WIN - 1));
  const runsAcross = cardWidth * (large || cardWidth < 70 ? 0.48 : 0.33);
  const runsRight = leftHanded ? far : far + runsAcross * (RUNS_TO_WIN - 1);
  const stockAcross = cardWidth * (leftHanded ? 0.25 : -0.25);

  return {
    cardWidth,
    cardHeight,
    pitch,
    top,
    bottom,
    flanked,
    rankSize,
    strip,
    columns: view.columns.map((column, index) => ({
      x: laneX(index + (flanked && leftHanded ? 1.2 : 0)),
      ...squeeze(column),
    })),
    stock: fan(
      STOCK_ROWS,
      flanked ? [near, top, 0, cardWidth / 8] : [near, bottom + top, stockAcross, 0],
    ),
    runs: fan(
      RUNS_TO_WIN,
      flanked ? [near, runsTop, 0, runsDown] : [runsRight, bottom + top, -runsAcross, 0],
    ),
  };
}

/** The rectangle that a pile's places cover. */
export function area(/** @type {Layout} */ layout, /** @type {"stock" | "runs"} */ pile) {
  const [first, last] = [layout[pile][0], layout[pile][layout[pile].length - 1]];
  return {
    x: Math.min(first.x, last.x),
    y: first.y,
    across: Math.abs(last.x - first.x) + layout.cardWidth,
    down: last.y - first.y + layout.cardHeight,
  };
}

/** An SVG path that curves from a move's first card to its place. */
export function arrow(/** @type {Layout} */ layout, /** @type {Shift} */ [from, to, count]) {
  const { columns, cardWidth, top } = layout;
  const [source, target] = [columns[from], columns[to]];
  const size = cardWidth * 0.2;
  const side = Math.sign(to - from) * size;
  const [x0, y0] = [
    source.x + cardWidth / 2 + side,
    (source.tops.at(-count) ?? top) + source.strip * 1.3,
  ];
  const [x1, y1] = [
    target.x + cardWidth / 2 - side,
    (target.tops.at(-1) ?? top) + target.height * 0.7,
  ];
  const [bendX, bendY] = [(x0 + x1) / 2, Math.max(y0, y1) + Math.abs(x1 - x0) / 6];
  const heading = Math.atan2(y1 - bendY, x1 - bendX);
  const barb = (/** @type {number} */ angle) =>
    `M${x1} ${y1}l${Math.cos(angle) * size} ${Math.sin(angle) * size}`;
  return `M${x0} ${y0}Q${bendX} ${bendY} ${x1} ${y1}${barb(heading + 2.5)}${barb(heading - 2.5)}`;
}
