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

/** @param {View} view @param {number} width @param {number} height */
export function layOut(view, width, height) {
  const count = view.columns.length;
  const hasTray = view.stock !== undefined;
  // A phone on its side has no height to spare, so the stock and the runs flank the columns.
  const flanked = hasTray && height < 520 && width > height * 1.7;
  const firstLane = flanked ? 1.25 : 0;
  const lanes = count + 2 * firstLane;
  const widest = height * (flanked ? 0.17 : hasTray ? 0.13 : 0.35);
  const cardWidth = Math.floor(Math.min((width / lanes) * (width < 800 ? 0.93 : 0.87), widest));
  const cardHeight = Math.round(cardWidth * (height > width ? 1.55 : 1.4));
  const pitch = Math.min(width / (lanes + (flanked ? 0.2 : 0.08)), cardWidth * 1.24);
  const margin = Math.round(cardWidth * (height > width ? 0.3 : flanked ? 0.1 : 0.15));
  const laneX = (/** @type {number} */ lane) =>
    Math.round((width - cardWidth) / 2 + (lane - (lanes - 1) / 2) * pitch);

  const top = hasTray && !flanked ? cardHeight + 2 * margin : margin;
  const room = Math.max(height - top - Math.min(margin, 6), 0);
  const rankSize = Math.min(cardWidth / 2, 12 + cardWidth * 0.15);
  const strip = rankSize * 1.2;
  const step = clamp(strip, room / 20, cardHeight * 0.55);

  /** A long column gives up its face-down steps first, then its spare room, then card height. */
  function squeeze(/** @type {Column} */ { down, up }) {
    const covered = Math.max(up.length - 1, 0);
    const downStep = clamp(step / 10, (room - cardHeight - covered * step) / (down || 1), step / 3);
    const left = room - down * downStep;
    const thinnest = Math.min(strip, EASY_STRIP, left / (covered + 1.4));
    const fits = (left - cardHeight) / (covered || 1);
    // In notches, so that a long column does not shift and resize its ranks at every move.
    const upStep = clamp(thinnest, fits - (fits % NOTCH), step);
    return {
      strip: Math.round(Math.min(strip, upStep)),
      height: Math.round(Math.min(cardHeight, left - covered * upStep)),
      tops: Array.from({ length: down + up.length }, (_, index) =>
        Math.round(top + Math.min(index, down) * downStep + Math.max(index - down, 0) * upStep),
      ),
    };
  }

  /** The places of a pile that spreads sideways from a lane, or down it. */
  function fan(/** @type {number} */ lane, /** @type {number} */ size, /** @type {number} */ by) {
    return Array.from({ length: size }, (_, index) => ({
      x: laneX(lane) + (flanked ? 0 : Math.round(index * by * cardWidth)),
      y: margin + (flanked ? Math.round(index * Math.abs(by) * cardWidth) : 0),
    }));
  }

  return {
    cardWidth,
    cardHeight,
    pitch,
    top,
    rankSize,
    strip,
    columns: view.columns.map((column, index) => ({
      x: laneX(firstLane + index),
      ...squeeze(column),
    })),
    stock: fan(0, STOCK_ROWS, cardWidth < 50 ? 0.27 : 0.2),
    runs: fan(lanes - 1, RUNS_TO_WIN, cardWidth < 70 ? -0.46 : -0.3),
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
