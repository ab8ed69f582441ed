// Four tips for a first game.

import { byId, notify } from "./notices.js";

/** @import { Table } from "../types" */

const TIPS = [
  "Put a card on one that is a rank higher. Drag it, or pick it and then its place.",
  "Cards of one suit in order move together. King to Ace leaves the table.",
  "Turn face-down cards first, and try to empty a column.",
  "Out of good moves? Deal from the stock, at the top left.",
];
const MOVES_FOR_A_TIP = 2;

/** @param {Table} table */
export function start({ game }) {
  let shown = -1;

  /** @param {number} index */
  function show(index) {
    if (index <= shown || shown >= TIPS.length) return;
    shown = index;
    const end = () => show(TIPS.length);
    if (index < TIPS.length - 1)
      notify("tip", TIPS[index], { Next: () => show(index + 1), "No tips": end });
    else if (index < TIPS.length) notify("tip", TIPS[index], { "Got it": end });
    else finish();
  }

  function finish() {
    notify("tip");
    const form = /** @type {HTMLFormElement} */ (byId("tips-seen"));
    // If this is lost, the tips come again in the next game.
    fetch(form.action, { method: "POST", body: new FormData(form) }).catch(() => {});
  }

  function follow() {
    const state = game.confirmed?.state;
    if (state)
      show(state.status === "playing" ? Math.floor(state.moves / MOVES_FOR_A_TIP) : TIPS.length);
  }
  follow();
  document.addEventListener("spiderweb:state", follow);
}
