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
  2: [[], [18, 88]],
  3: [[], [18, 53, 88]],
  4: [[18, 88], []],
  5: [[18, 88], [53]],
  6: [[18, 53, 88], []],
  7: [[18, 53, 88], [35]],
  8: [
    [18, 53, 88],
    [35, 71],
  ],
  9: [[16, 41, 65, 90], [53]],
  T: [
    [16, 41, 65, 90],
    [28, 78],
  ],
};

const BUST = `<path d="M14 102c0-22 14-29 36-32 22 3 36 10 36 32z"/>
  <path class="gold" d="m29 75 7-3 3 30h-7zm42 0-7-3-3 30h7z"/>`;
const HEAD = `<path class="skin" d="M37 35h26v16q0 10-7 14v6l-6 5-6-5v-6q-7-4-7-14z"/>
  <path class="line" d="M41 45q3 2 6 0m6 0q3 2 6 0m-9 3v5m-3 5q3 2 6 0"/>`;

/** @type {Record<string, string>} */
const COURTS = {
  J: `${BUST}<path class="gold" d="M33 34h34q1 14 6 24-6 7-14 4H41q-8 3-14-4 5-10 6-24"/>${HEAD}
    <path class="gold" d="M56 27Q60 8 84 9 80 26 56 27"/>
    <path d="M33 38C16 30 34 17 52 19s26 12 15 17z"/>`,
  Q: `<path class="hair" d="M35 32h30c8 14 3 24 12 38q-4 10-27 10T23 70c9-14 4-24 12-38"/>${BUST}${HEAD}
    <path class="gold" d="m35 37-5-17q8 9 12-2 4 6 8-8 4 14 8 8 4 11 12 2l-5 17q-15-5-30 0"/>
    <circle cx="50" cy="27" r="2.5"/>`,
  K: `${BUST}<path class="grey" d="M33 35h34q1 16 6 26-5 6-12 4H39q-7 2-12-4 5-10 6-26"/>${HEAD}
    <path class="grey" d="M37 51q4 7 13 3 9 4 13-3 3 18-13 28-16-10-13-28"/>
    <path class="line" d="M42 60q5 1 8-3 3 4 8 3"/>
    <path class="gold" d="m32 38-5-23 13 10 10-16 10 16 13-10-5 23z"/>
    <path d="M33 32h34v3H33z"/>`,
};

/** @param {string} suit */
export const suitName = (suit) => NAMES[suit];

/** @param {string} code */
export const cardName = ([rank, suit]) =>
  gettext("%(rank)s of %(suit)s", { rank: NAMES[rank] ?? rank, suit: NAMES[suit] });

/** @param {string} suit */
export const suitMark = (suit) =>
  `<svg class="suit" viewBox="-10 -10 20 20" aria-hidden="true"><path d="${SHAPES[suit]}"/></svg>`;

/** The rank and suit side by side in the top strip, and the picture below. @param {string} code */
export function face([rank, suit]) {
  // All the pips of a card are one path, because restyling a table costs by the element.
  const pip = (/** @type {number} */ x, /** @type {number} */ y, /** @type {number} */ size) =>
    `M${x} ${y}${SHAPES[suit].replace(/-?[\d.]+/g, (length) => ` ${Number(length) * size}`)}`;
  const pips = (/** @type {number} */ x, /** @type {number[]} */ heights) =>
    heights.map((y) => pip(x, y, y > 53 ? -1.08 : 1.08)).join("");

  let picture = `<circle class="frame" cx="50" cy="52" r="38"/><path d="${pip(50, 52, 2.5)}"/>`;
  if (rank in PIPS) {
    const [sides, middle] = PIPS[rank];
    picture = `<path d="${pips(25, sides)}${pips(50, middle)}${pips(75, sides)}"/>`;
  } else if (rank in COURTS) {
    picture = `<rect class="frame" x="8" y="4" width="84" height="98" rx="4"/>${COURTS[rank]}
      <path class="emblem" d="${pip(50, 90, 0.75)}"/>`;
  }
  return `<b aria-hidden="true">${rank === "T" ? 10 : rank}</b>${suitMark(suit)}
    <svg class="picture" viewBox="0 0 100 110" aria-hidden="true">
    <path class="plain" d="${pip(50, 54, 3.4)}"/><g class="rich">${picture}</g></svg>`;
}
