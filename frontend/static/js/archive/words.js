// What a replay says under its table and in its list of moves.

import { duration } from "../duration.js";
import { gettext, ngettext } from "../words.js";

/** @import { View } from "../types" */
/** @import { Change } from "./asking.js" */
/** @import { Action, Frame } from "./film.js" */

/** @type {Record<string, string>} */
const SUITS = { S: "♠", H: "♥", D: "♦", C: "♣" };

/** @param {number | null} number */
export const percent = (number) => (number === null ? "–" : `${Math.round(number)}%`);

/** @param {number} number */
export const points = (number) => `${number <= -0.5 ? "−" : "+"}${Math.round(Math.abs(number))}`;

/** @param {View} view @param {Action} action */
export function describe(view, action) {
  if (!Array.isArray(action)) {
    return {
      deal: gettext("deal from the stock"),
      undo: gettext("undo"),
      redo: gettext("redo"),
      restart: gettext("restart"),
      resign: gettext("give up"),
      expire: gettext("time runs out"),
    }[action];
  }
  const [from, to, count] = action;
  const { up } = view.columns[from];
  const [rank, suit] = up[up.length - count];
  const blanks = { card: `${rank.replace("T", "10")}${SUITS[suit]}`, from: from + 1, to: to + 1 };
  return count === 1
    ? gettext("%(card)s from column %(from)s to %(to)s", blanks)
    : gettext("%(card)s and %(more)s more from column %(from)s to %(to)s", {
        ...blanks,
        more: count - 1,
      });
}

/** What happens next, or how it ended. @param {Frame} frame @param {Frame | undefined} next */
export function caption({ view, action, progress }, next) {
  if (next?.action) return gettext("Next: %(action)s", { action: describe(view, next.action) });
  if (action === "resign") return gettext("Gave up.");
  if (action === "expire") return gettext("Time ran out.");
  return progress === 100 ? gettext("Won.") : gettext("What follows depends on the new cards.");
}

/** @param {Frame} frame @param {boolean} timed */
export function counts({ clock_ms, moves, undos, score }, timed) {
  const parts = [
    timed && duration(clock_ms),
    ngettext("%(count)s move", "%(count)s moves", moves),
    undos && ngettext("%(count)s undo", "%(count)s undos", undos),
    gettext("score %(score)s", { score }),
  ];
  return parts.filter(Boolean).join(" · ");
}

/**
 * The chance at a frame, and what the move that led there and its new cards did to it.
 * @param {Change[]} changes @param {number} index
 */
export function chanceAt(changes, index) {
  const place = changes.filter(([frame]) => frame <= index).length - 1;
  const [frame, played, seen] = changes[place];
  const isNew = place > 0 && frame === index;
  const [decision, luck] = isNew ? [played - changes[place - 1][2], seen - played] : [0, 0];
  const amount = (/** @type {number} */ number) => (Math.abs(number) < 0.5 ? "" : points(number));
  return {
    chance: gettext("Our player’s chance: %(chance)s", { chance: percent(seen) }),
    decision: amount(decision),
    luck: amount(luck),
  };
}
