// The optional count of the cards that are still face down or in the stock.

import { suitMark, suitName } from "../../board/faces.js";
import { gettext } from "../../words.js";
import { addStyles } from "../fragments.js";

/** @import { Table } from "../../types" */

const RANKS = [..."A23456789TJQK"];

/** @param {Table} table */
export function start({ game, setup }) {
  const suits = [..."SHDC"].slice(0, setup.suits);
  const copies = 8 / setup.suits;
  const headings = RANKS.map((rank) => `<th scope="col">${rank === "T" ? 10 : rank}</th>`).join("");

  const section = Object.assign(document.createElement("section"), { id: "unseen" });
  section.setAttribute("aria-label", gettext("Unseen cards"));
  addStyles("unseen").then(() => document.querySelector("main")?.after(section));

  function draw() {
    section.hidden = !setup.preferences.show_unseen;
    if (section.hidden || !game.confirmed) return;
    const { columns, runs } = game.confirmed.state;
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
    const corner = `<th scope="col">${gettext("Unseen")}</th>`;
    section.innerHTML = `<table><tr>${corner}${headings}</tr>${rows.join("")}</table>`;
  }

  draw();
  document.addEventListener("spiderweb:state", draw);
  document.addEventListener("spiderweb:preferences", draw);
}
