// What a card looks like, and what it is called.

import { gettext } from "../words.js";

/** @type {Record<string, string>} Relative paths, each filling a square of 20 around its start. */
const SHAPES = {
  S: "m0-10c3 5 9 7 9 12 0 5-6 6-8 2q0 4 3 6h-8q3-2 3-6c-2 4-8 3-8-2 0-5 6-7 9-12",
  H: "m0 10c-3-5-10-9-10-14 0-6 8-7 10-1 2-6 10-5 10 1 0 5-7 9-10 14",
  D: "m0-10q3.5 5.5 8 10-4.5 4.5-8 10-3.5-5.5-8-10 4.5-4.5 8-10",
  C: `m-2.5-1.7c-3.7-2.5-2-8.3 2.5-8.3s6.2 5.8 2.5 8.3c3-2 7 0 7 3.7 0 4.7-6.3 6.2-8.5 2q0 4 3 6h-8
    q3-2 3-6c-2.2 4.2-8.5 2.7-8.5-2 0-3.7 4-5.7 7-3.7`,
};

/** @type {Record<string, string>} */
const NAMES = {
  A: gettext("ace"),
  T: "10",
  J: gettext("jack"),
  Q: gettext("queen"),
  K: gettext("king"),
  S: gettext("spades"),
  H: gettext("hearts"),
  D: gettext("diamonds"),
  C: gettext("clubs"),
};

/** @type {Record<string, number[][]>} Heights of the pips: down both sides, and down the middle. */
const PIPS = {
  2: [[], [-80, 80]],
  3: [[], [-80, 0, 80]],
  4: [[-80, 80], []],
  5: [[-80, 80], [0]],
  6: [[-80, 0, 80], []],
  7: [[-80, 0, 80], [-40]],
  8: [
    [-80, 0, 80],
    [-40, 40],
  ],
  9: [[-87, -29, 29, 87], [0]],
  T: [
    [-87, -29, 29, 87],
    [-58, 58],
  ],
};

const COURTS = new URL("../../img/courts.svg", import.meta.url);
const ACE_WEB = "M0-58v-40m0 10q28 21 62 26M0-70q22 17 50 20";

/**
 * "full" has pips and court figures, "narrow" one large pip in place of many, and "plain" only that.
 * @typedef {"full" | "narrow" | "plain"} Detail
 */

/** @param {string} suit */
export const suitName = (suit) => NAMES[suit];

/** @param {string} code */
export const cardName = ([rank, suit]) =>
  gettext("%(rank)s of %(suit)s", { rank: NAMES[rank] ?? rank, suit: NAMES[suit] });

/** @param {string} suit */
export const suitMark = (suit) =>
  `<svg class="suit" viewBox="-10 -10 20 20" aria-hidden="true"><path d="${SHAPES[suit]}"/></svg>`;

/** The rank and suit side by side in the top strip, and the picture below. */
export function face(/** @type {string} */ code, /** @type {Detail} */ detail) {
  const [rank, suit] = code;
  return `<b aria-hidden="true">${rank === "T" ? 10 : rank}</b>${suitMark(suit)}<svg class="picture"
    viewBox="-104 -124 208 256" aria-hidden="true">${picture(code, detail)}</svg>`;
}

/** @param {string} code @param {Detail} detail */
function picture([rank, suit], detail) {
  // All the pips of a card are one path, because restyling a table costs by the element.
  const pip = (/** @type {number} */ x, /** @type {number} */ y, /** @type {number} */ size) =>
    `M${x} ${y}${SHAPES[suit].replace(/-?[\d.]+/g, (length) => ` ${Number(length) * size}`)}`;
  const pips = (/** @type {number} */ x, /** @type {number[]} */ heights) =>
    heights.map((y) => pip(x, y, y > 0 ? -2.45 : 2.45)).join("");

  const court = "JQK".indexOf(rank);
  if (court >= 0 && detail !== "plain") {
    const place = `x="${-200 - 400 * court}" y="${-200 - 400 * "SHDC".indexOf(suit)}"`;
    const half = `<image href="${COURTS}" ${place} width="1200" height="1600"`;
    return `<rect class="frame" x="-96" y="-121" width="192" height="242" rx="8"/>${half}/>
      ${half} transform="scale(-1)"/><path d="${pip(-66, -90, 2.1)}${pip(66, 90, -2.1)}"/>`;
  }
  if (detail !== "full") return `<path d="${pip(0, 4, 7.6)}"/>`;
  if (rank === "A") {
    const web = [...Array(8).keys()].map(
      (turn) => `<path d="${ACE_WEB}" transform="rotate(${turn * 45})"/>`,
    );
    return `<g class="web">${web.join("")}</g><path d="${pip(0, 0, 5.2)}"/>`;
  }
  const [sides, middle] = PIPS[rank];
  return `<path d="${pips(-54, sides)}${pips(0, middle)}${pips(54, sides)}"/>`;
}
