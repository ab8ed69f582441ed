// Leads the player through a lesson: the first game, or a position from the strategy page.

import { gettext } from "../../words.js";
import { byId, notify } from "../notices.js";

/** @import { Move, State, Table } from "../../types" */

/** @typedef {{ table: unknown, runs: number, move: Move, words: string, pointed: boolean }} Step */

/**
 * @typedef {object} Plan
 * @property {Step[]} steps
 * @property {{ down: number, runs: number, empty: number }} goal
 * @property {number | null} stock What must be left of it, if a deal would spoil the task.
 */

/** @param {Table} table */
export function start({ board, game, hand }) {
  /** @type {Plan} */
  const { steps, goal, stock } = JSON.parse(byId("lesson").textContent ?? "");
  const nextLesson = /** @type {HTMLFormElement} */ (byId("next-lesson"));
  const tables = steps.map(({ table }) => JSON.stringify(table));
  let lastStep = 0;

  /** The step that this table comes before, or -1 off the line. @param {State} state */
  const stepAt = ({ columns }) =>
    tables.indexOf(JSON.stringify(columns.map(({ down, up }) => [down, up])));

  /** @param {State} state */
  const meetsGoal = (state) =>
    (stock === null || state.stock === stock) &&
    state.columns.reduce((sum, { down }) => sum + down, 0) <= goal.down &&
    state.columns.filter(({ up }) => !up.length).length >= goal.empty &&
    state.runs.length >= goal.runs;

  function follow() {
    const state = game.confirmed?.state;
    if (!state) return;
    if (state.status !== "playing") return leave();
    if (meetsGoal(state)) return praise();
    const step = stepAt(state);
    if (step >= 0) lastStep = step;
    const { pointed, move } = steps[lastStep];
    if (pointed && step < 0) {
      notify("tip", gettext("That is allowed too, but the lesson goes another way."), {
        [gettext("Take it back")]: showMove,
        [gettext("Play on alone")]: leave,
      });
    } else if (pointed) {
      notify("tip", wordsSoFar(state));
      // After the board has drawn this state, which clears its marks.
      queueMicrotask(() => game.waiting.length || board.point(move));
    } else notify("tip", wordsSoFar(state), { [gettext("Show me")]: showMove });
  }

  /** What was said last. A run that is completed off the line counts too. @param {State} state */
  function wordsSoFar(state) {
    const reached = steps.filter(
      (step, index) =>
        index <= lastStep || (step.runs > steps[0].runs && step.runs <= state.runs.length),
    );
    return reached.findLast(({ words }) => words)?.words;
  }

  /** Goes back to the line, and points at its next move. */
  async function showMove() {
    hand.release();
    while (game.confirmed && stepAt(game.confirmed.state) < 0) {
      if ((await game.do({ do: "undo" }))?.type !== "state") return;
    }
    follow();
    board.point(steps[lastStep].move);
  }

  function praise() {
    leave();
    notify("tip", gettext("Well done! That is it."), {
      [nextLesson.method === "post" ? gettext("Next position") : gettext("Back to the guide")]:
        () => nextLesson.submit(),
      [gettext("Play on")]() {},
    });
  }

  function leave() {
    document.removeEventListener("spiderweb:state", follow);
    byId("lesson").remove();
    notify("tip");
  }

  document.addEventListener("spiderweb:state", follow);
  follow();
}
