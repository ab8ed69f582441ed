// Hints, "Can I still win?", and playing a line that the solver gave.

import { pace } from "../../board/card.js";
import { cardName } from "../../board/faces.js";
import { gettext, ngettext } from "../../words.js";
import { byId, closeButton, confirm, notify, remark } from "../notices.js";
import { leaveToSolver, mayHint, tookHelp } from "./standing.js";

/** @import { Intent, Move, State, Table, Verdict } from "../../types" */

const SHOW_STEP_MS = 550;
const QUICK_STEP_MS = 130;

let stopPlayingOut = () => {};

/** @param {Table} table */
export async function hint(table) {
  const { board, game, setup } = table;
  if (!setup.hints) return remark(gettext("Hints are off in this game."));
  if (!(await mayHint(table))) return;
  const answer = await ask(table, "hint", gettext("Looking for a move…"));
  if (answer?.type === "hint") tookHelp(table);
  if (answer?.type !== "hint" || game.waiting.length) return;
  const { move, reason } = answer;
  board.point(move);
  const why = reason.charAt(0).toUpperCase() + reason.slice(1);
  if (move === "deal") remark(`${gettext("Deal a new row.")} ${why}`);
  else if (move) {
    const [from, to, count] = move;
    const card = cardName(board.view.columns[from].up.at(-count) ?? "");
    const blanks = { card, from: from + 1, to: to + 1 };
    remark(`${gettext("Move the %(card)s from column %(from)s to column %(to)s.", blanks)} ${why}`);
  } else if (!game.confirmed?.state.can_undo) notify("offer", why, closeButton());
  else {
    notify("offer", `${why} ${gettext("Undo to try another way.")}`, {
      ...(setup.solver && { [gettext("Find a way back")]: () => solve(table) }),
      ...closeButton(),
    });
  }
}

/** @param {Table} table */
export async function solve(table) {
  const { setup, game } = table;
  if (setup.ranked && !(await confirm("solve"))) return;
  const answer = await ask(table, "solve", gettext("Looking for a win…"));
  if (answer?.type !== "verdict") return;
  tookHelp(table);
  if (game.waiting.length) return;

  const { line, back } = answer;
  /** @type {"undo"[]} */
  const undos = Array(back ?? 0).fill("undo");
  const goBack = async () => {
    const arrived = await playOut(table, undos, gettext("Going back…"));
    if (arrived) offer(gettext("From here the game can be won."), showButton(table, line));
  };
  offer(verdictInWords(answer), {
    ...(back && { [gettext("Go back")]: goBack }),
    ...showButton(table, line && [...undos, ...line]),
  });
}

/** @param {string} text @param {Record<string, () => unknown>} buttons */
function offer(text, buttons) {
  notify("offer", text, { ...buttons, ...closeButton() });
  byId("offer").querySelector("button")?.focus();
}

/** @param {Table} table @param {(Move | "undo")[] | null} steps */
function showButton(table, steps) {
  if (!steps) return {};
  const stepMs = SHOW_STEP_MS * (pace() || 1);
  const show = () => playOut(table, steps, gettext("Showing the win."), stepMs, leaveToSolver);
  return { [gettext("Show me the win")]: show };
}

/** @param {Table} table */
export async function finish(table) {
  const answer = await ask(table, "finish", gettext("Finishing…"));
  if (answer?.type !== "line" || table.game.waiting.length) return;
  if (answer.moves) await playOut(table, answer.moves, gettext("Finishing…"));
  else remark(gettext("No way to finish was found from here."));
}

/** A search that ran out of time proves nothing, and must not sound as if it did. */
function verdictInWords(/** @type {Verdict} */ { result, back }) {
  if (result === "winnable") return gettext("Yes, this game can still be won.");
  const here =
    result === "lost"
      ? gettext("No, there is no win from here.")
      : gettext("No win was found from here, but there may still be one.");
  if (!back) return here;
  const earlier = ngettext(
    "There is a win from %(count)s move back.",
    "There is a win from %(count)s moves back.",
    back,
  );
  return `${here} ${earlier}`;
}

/** @param {Table} table @param {"hint" | "solve" | "finish"} question @param {string} meanwhile */
async function ask({ game }, question, meanwhile) {
  if (game.questions.some(({ intent }) => intent.do === question)) return null;
  stopPlayingOut();
  notify("busy", meanwhile);
  const answer = await game.do({ do: question });
  notify("busy");
  return answer;
}

/**
 * Plays ordinary actions one by one, and says whether it played them all. A question, a pause or
 * any other move stops it too.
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
  let played = 0;
  hand.release();
  notify("busy", text, { [gettext("Stop")]: stopPlayingOut });
  for (const [index, step] of steps.entries()) {
    if (index === steps.length - 1 && !stopped) await beforeLast?.();
    if (step !== "undo" && !stopped) board.point(step);
    await new Promise((wake) => setTimeout(wake, step === "undo" ? QUICK_STEP_MS : stepMs));
    const interrupted = game.waiting.length || game.confirmed?.state !== state || hand.held;
    if (stopped || interrupted || board.element.inert || !state) break;
    const answer = await game.do(intentFor(step, state));
    if (answer?.type !== "state") break;
    state = answer;
    played++;
  }
  if (!stopped) stopPlayingOut();
  return played === steps.length;
}

/** @param {Move | "undo"} step @param {State} state @returns {Intent} */
function intentFor(step, { columns }) {
  if (typeof step === "string") return { do: step };
  const [from, to, count] = step;
  return { do: "move", from, to, count, card: columns[from].up.at(-count) ?? "" };
}
