// Hints, "Can I still win?", and playing a line that the solver gave.

import { cardName } from "../board/faces.js";
import { byId, confirm, notify, remark } from "./notices.js";
import { leaveToSolver, mayHint, tookHelp } from "./standing.js";

/** @import { Intent, Move, State, Table, Verdict } from "../types" */

const SHOW_STEP_MS = 550;
const QUICK_STEP_MS = 130;

let stopPlayingOut = () => {};

/** @param {Table} table */
export async function hint(table) {
  const { board, game, setup } = table;
  if (!setup.hints) return remark("Hints are off in this game.");
  if (!(await mayHint(table))) return;
  const answer = await ask(table, "hint");
  if (answer?.type === "hint") tookHelp(table);
  if (answer?.type !== "hint" || game.waiting.length) return;
  const { move, reason } = answer;
  board.point(move);
  const why = reason.charAt(0).toUpperCase() + reason.slice(1);
  if (move === "deal") remark(`Deal. ${why}`);
  else if (move) {
    const [from, to, count] = move;
    const card = cardName(board.view.columns[from].up.at(-count) ?? "");
    remark(`Move the ${card} from column ${from + 1} to column ${to + 1}. ${why}`);
  } else {
    notify("offer", `${why} Undo to try another way.`, {
      ...(setup.solver && { "Find a way back": () => solve(table) }),
      Close() {},
    });
  }
}

/** @param {Table} table */
export async function solve(table) {
  const { setup, game } = table;
  if (setup.ranked && !(await confirm("solve"))) return;
  const answer = await ask(table, "solve", "Looking for a win…");
  if (answer?.type !== "verdict") return;
  tookHelp(table);
  if (game.waiting.length) return;

  const { line, back } = answer;
  /** @type {"undo"[]} */
  const undos = Array(back ?? 0).fill("undo");
  notify("offer", verdictInWords(answer), {
    ...(back && { "Go back": () => playOut(table, undos, "Going back…") }),
    ...(line && {
      "Show me the win": () =>
        playOut(table, [...undos, ...line], "Showing the win.", SHOW_STEP_MS, leaveToSolver),
    }),
    Close() {},
  });
  byId("offer").querySelector("button")?.focus();
}

/** @param {Table} table */
export async function finish(table) {
  const answer = await ask(table, "finish", "Finishing…");
  if (answer?.type !== "line" || table.game.waiting.length) return;
  if (answer.moves) await playOut(table, answer.moves, "Finishing…");
  else remark("No way to finish was found from here.");
}

/** A search that ran out of time proves nothing, and must not sound as if it did. */
function verdictInWords(/** @type {Verdict} */ { result, back }) {
  if (result === "winnable") return "Yes, this game can still be won.";
  const here =
    result === "lost"
      ? "No, there is no win from here."
      : "No win was found from here, but there may still be one.";
  return back ? `${here} There is a win from ${back} move${back > 1 ? "s" : ""} back.` : here;
}

/** @param {Table} table @param {"hint" | "solve" | "finish"} question */
async function ask({ game }, question, meanwhile = "") {
  if (game.questions.some(({ intent }) => intent.do === question)) return null;
  stopPlayingOut();
  notify("busy", meanwhile);
  const answer = await game.do({ do: question });
  notify("busy");
  return answer;
}

/**
 * Plays ordinary actions one by one. A question, a pause or any other move stops it too.
 * @param {Table} table @param {(Move | "undo")[]} steps @param {string} text
 * @param {() => Promise<unknown>} [beforeLast]
 */
async function playOut({ board, game, hand }, steps, text, stepMs = QUICK_STEP_MS, beforeLast) {
  let stopped = false;
  stopPlayingOut = () => {
    stopped = true;
    board.point(null);
    notify("busy");
  };
  let state = game.confirmed?.state;
  hand.release();
  notify("busy", text, { Stop: stopPlayingOut });
  for (const [index, step] of steps.entries()) {
    if (index === steps.length - 1 && !stopped) await beforeLast?.();
    if (step !== "undo" && !stopped) board.point(step);
    await new Promise((wake) => setTimeout(wake, step === "undo" ? QUICK_STEP_MS : stepMs));
    const interrupted = game.waiting.length || game.confirmed?.state !== state || hand.held;
    if (stopped || interrupted || board.element.inert || !state) break;
    const answer = await game.do(intentFor(step, state));
    if (answer?.type !== "state") break;
    state = answer;
  }
  if (!stopped) stopPlayingOut();
}

/** @param {Move | "undo"} step @param {State} state @returns {Intent} */
function intentFor(step, { columns }) {
  if (typeof step === "string") return { do: step };
  const [from, to, count] = step;
  return { do: "move", from, to, count, card: columns[from].up.at(-count) ?? "" };
}
