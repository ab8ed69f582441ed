// The end of a game: a win is seen on the table first, and then the result as the server words it.

import { pace } from "../board/card.js";
import { gettext } from "../words.js";
import { spinWeb } from "./feel/win.js";
import { addStyles, fill } from "./fragments.js";
import { byId, notify } from "./notices.js";

/** @import { Table } from "../types" */

const LAST_RUN_MS = 1200;

/** @param {Table} table @param {boolean} justNow False for a game that was opened finished. */
export async function showResult({ board, game }, justNow) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("result"));
  const won = game.confirmed?.state.status === "won";
  const lastRun = new Promise((wake) =>
    setTimeout(wake, won && justNow ? LAST_RUN_MS * pace() : 0),
  );
  await Promise.all([fill(dialog), won && addStyles("win"), lastRun]);
  if (won) await spinWeb(board, byId("result-title").textContent?.trim() ?? "", justNow);

  const open = () => {
    dialog.showModal();
    // Not on a button: the last Enter of the game must not start a new one.
    byId("result-title").focus();
  };
  dialog.onclose = () => {
    const text = won ? gettext("This game is won.") : gettext("This game is over.");
    notify("offer", text, { [gettext("See the result")]: open });
  };
  open();
}
