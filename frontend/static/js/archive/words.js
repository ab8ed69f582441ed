// What a replay says under its table.

import { duration } from "../duration.js";

/** @import { Frame } from "./film.js" */

/** @type {Record<string, string>} */
const SUITS = { S: "♠", H: "♥", D: "♦", C: "♣" };
const ACTIONS = {
  deal: "deal from the stock",
  undo: "undo",
  redo: "redo",
  restart: "restart",
  resign: "give up",
  expire: "time runs out",
};

/** @param {number} count @param {string} noun */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** What happens next, or how it ended. @param {Frame} frame @param {Frame | undefined} next */
export function caption({ view, action }, next) {
  if (!next?.action) {
    return action === "resign" ? "Gave up." : action === "expire" ? "Time ran out." : "Won.";
  }
  if (!Array.isArray(next.action)) return `Next: ${ACTIONS[next.action]}`;
  const [from, to, count] = next.action;
  const { up } = view.columns[from];
  const [rank, suit] = up[up.length - count];
  const cards = `${rank.replace("T", "10")}${SUITS[suit]}${count > 1 ? ` and ${count - 1} more` : ""}`;
  return `Next: ${cards} from column ${from + 1} to ${to + 1}`;
}

/** @param {Frame} frame @param {boolean} timed */
export function counts({ clock_ms, moves, undos, score }, timed) {
  const parts = [counted(moves, "move"), undos && counted(undos, "undo"), `score ${score}`];
  return [timed && duration(clock_ms), ...parts].filter(Boolean).join(" · ");
}
