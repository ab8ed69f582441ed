// Draws the small tables in the guides.
//
// data-columns="## (9S) 8H | | KS": each # is a face-down card, and brackets shade a card.
// data-move="0 1 2": from, to and how many.

import { Board } from "./board/board.js";

/** @param {string} text */
function readColumn(text) {
  const up = text.match(/\w\w/g) ?? [];
  const count = (/** @type {string} */ mark) => text.split(mark).length - 1;
  return { down: count("#"), up, run: up.length - count("(") };
}

for (const element of document.querySelectorAll("[data-columns]")) {
  if (!(element instanceof HTMLElement)) continue;
  const { columns = "", move } = element.dataset;
  const board = new Board(element);
  board.show({ columns: columns.split("|").map(readColumn) });
  if (move) {
    const [from, to, count] = move.split(" ").map(Number);
    board.point([from, to, count]);
  }
}
