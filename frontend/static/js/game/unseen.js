// The optional count of the cards that are still face down or in the stock.

import { suitMark, suitName } from "../board/faces.js";
import { byId } from "./notices.js";

/** @import { State, Table } from "../types" */

const RANKS = [..."A23456789TJQK"];

/** @param {Table} table */
export function start({ game, setup }) {
  const suits = [..."SHDC"].slice(0, setup.suits);
  const copies = 8 / setup.suits;
  const headings = RANKS.map((rank) => `<th scope="col">${rank === "T" ? 10 : rank}</th>`).join("");

  /** @param {State} state */
  function draw({ columns, runs }) {
    const seen = columns.flatMap(({ up }) => up);
    const rows = suits.map((suit) => {
      const completed = runs.filter((run) => run === suit).length;
      const cells = RANKS.map((rank) => {
        const left = copies - completed - seen.filter((card) => card === rank + suit).length;
        return `<td class="${left ? "" : "none"}">${left}</td>`;
      });
      const name = `<span class="visually-hidden">${suitName(suit)}</span>`;
      return `<tr><th scope="row" class="${suit}">${suitMark(suit)}${name}</th>${cells.join("")}</tr>`;
    });
    byId("unseen").innerHTML =
      `<table><tr><th scope="col">Unseen</th>${headings}</tr>${rows.join("")}</table>`;
  }

  if (game.confirmed) draw(game.confirmed.state);
  document.addEventListener("spiderweb:state", ({ detail }) => draw(detail));
}
