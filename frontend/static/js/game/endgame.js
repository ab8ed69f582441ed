// What the table offers once the stock is empty: to finish a won game, or to leave a dead end.

import { gettext } from "../words.js";
import { closeButton, notify } from "./notices.js";

/** @import { State, Table } from "../types" */

/** @param {Table} table */
export function start({ game, setup, run }) {
  /** @param {State} state */
  function offer(state) {
    if (state.stock || state.status !== "playing") return;
    if (state.can_finish) {
      const buttons = { [gettext("Finish it")]: () => run("finish"), ...closeButton() };
      notify("offer", gettext("Only tidying is left."), buttons);
    } else if (!state.legal.length) offerWaysOut(state, gettext("No move is left."));
  }

  /** @param {State} state @param {string} text */
  function offerWaysOut(state, text) {
    notify("offer", text, {
      ...(state.can_undo && { [gettext("Undo a move")]: () => run("undo") }),
      ...(setup.solver && { [gettext("Find a way back")]: () => run("solve") }),
      [gettext("Resign")]: () => run("resign"),
      ...closeButton(),
    });
  }

  if (game.confirmed) offer(game.confirmed.state);
  document.addEventListener("spiderweb:state", ({ detail }) => offer(detail));
}
