// Four tips for a first game, or for the game in which they are turned on.

import { gettext } from "../../words.js";
import { byId, notify } from "../notices.js";

/** @import { Table } from "../../types" */

const TIPS = [
  gettext("Put a card on one that is a rank higher. Drag it, or pick it and then its place."),
  gettext("Cards of one suit in order move together. King to Ace leaves the table."),
  gettext("Turn face-down cards first, and try to empty a column."),
  gettext("Out of good moves? Deal a new row from the stock, the face-down pile."),
];
const MOVES_FOR_A_TIP = 2;

/** @param {Table} table */
export function start({ game, setup: { preferences } }) {
  /** The tip that is up, and how many moves there had been when it came. */
  let shown = { index: -1, moves: 0 };

  /** @param {number} index */
  function show(index) {
    shown = { index, moves: game.confirmed?.state.moves ?? 0 };
    const next = { [gettext("Next")]: () => show(index + 1), [gettext("No tips")]: finish };
    if (index === TIPS.length) finish();
    else
      notify("tip", TIPS[index], index < TIPS.length - 1 ? next : { [gettext("Got it")]: finish });
  }

  function finish() {
    preferences.tips_seen = true;
    follow();
    const form = /** @type {HTMLFormElement} */ (byId("no-tips"));
    // If this is lost, the tips come again in the next game.
    fetch(form.action, { method: "POST", body: new FormData(form) }).catch(() => {});
  }

  function follow() {
    const state = game.confirmed?.state;
    if (preferences.tips_seen || state?.status !== "playing") {
      shown.index = -1;
      notify("tip");
    } else if (shown.index >= 0 && byId("offer").textContent)
      shown.moves = state.moves; // it is hidden
    else if (shown.index < 0 || state.moves >= shown.moves + MOVES_FOR_A_TIP) show(shown.index + 1);
  }

  follow();
  document.addEventListener("spiderweb:state", follow);
  document.addEventListener("spiderweb:preferences", follow);
}
