// What the table offers once the stock is empty: to finish a won game, or to leave a dead end.

import { gettext } from "../../words.js";
import { byId, closeButton, notify } from "../notices.js";

/** @import { State, Table } from "../../types" */

/** The server is asked only while the player thinks, and so never on the path of a move. */
const IDLE_MS = 1200;

/** @param {Table} table */
export function start({ board, game, setup, run }) {
  let timer = 0;

  /** @param {State} state */
  function offer(state) {
    clearTimeout(timer);
    if (state.stock || state.status !== "playing") return;
    if (state.can_finish) {
      const buttons = { [gettext("Finish it")]: () => run("finish"), ...closeButton() };
      notify("offer", gettext("Only tidying is left."), buttons);
    } else if (!state.legal.length) offerWaysOut(state, gettext("No move is left."));
    else if (!turnsACard(state)) timer = setTimeout(askForOutlook, IDLE_MS, state);
  }

  /** @param {State} state */
  async function askForOutlook(state) {
    if (game.questions.length || board.element.inert) return offer(state);
    const answer = await game.do({ do: "outlook" });
    const advised = byId("offer").textContent || byId("busy").textContent;
    if (answer?.type !== "outlook" || !answer.dead_end || game.waiting.length || advised) return;
    offerWaysOut(state, gettext("No useful move is left: none can turn a card or complete a run."));
  }

  /** @param {State} state @param {string} text */
  function offerWaysOut(state, text) {
    notify("offer", text, {
      ...(state.can_undo && { [gettext("Undo a move")]: () => run("undo") }),
      ...(setup.solver && state.can_undo && { [gettext("Find a way back")]: () => run("solve") }),
      [gettext("Resign")]: () => run("resign"),
      ...closeButton(),
    });
  }

  if (game.confirmed) offer(game.confirmed.state);
  document.addEventListener("spiderweb:state", ({ detail }) => offer(detail));
}

/** @param {State} state */
const turnsACard = ({ legal, columns }) =>
  legal.some(([from, , count]) => columns[from].down && count === columns[from].up.length);
