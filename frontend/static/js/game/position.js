// The table ahead of the server's answer. It knows no rules and never guesses a card.

/** @import { Intent, MoveIntent, Position, Shift } from "../types" */

/**
 * The server's own listing of a move: null if there is none, undefined if it is too soon to say.
 * @param {Position} position @param {MoveIntent} intent @returns {Shift | null | undefined}
 */
export function listed({ state, unsettled }, { from, to, count, card, orFewer }) {
  if (state.columns[from].up.at(-count) !== card) return null;
  if (unsettled.some((column) => to === undefined || column === from || column === to)) return;
  const fits = (/** @type {Shift} */ [source, target, cards]) =>
    source === from && target === (to ?? target) && (orFewer ? cards <= count : cards === count);
  return (to === undefined ? state.best : state.legal).findLast(fits) ?? null;
}

/** @param {Position} position @param {Intent} intent @returns {Position} */
export function foresee(position, intent) {
  const { state, earlier } = position;
  if (intent.do === "undo" && state.can_undo && earlier) return earlier;
  if (intent.do === "move") {
    const move = listed(position, intent);
    if (move !== undefined) return move ? shifted(position, move) : position;
    // Shown on trust. If the next state does not list it, the cards go back.
    if (intent.to !== undefined && !intent.orFewer) {
      return shifted(position, [intent.from, intent.to, intent.count]);
    }
  }
  return { state, unsettled: [...state.columns.keys()], earlier: null };
}

/** @param {Intent} intent */
export const isQuestion = (intent) => ["hint", "solve", "finish", "outlook"].includes(intent.do);

/** @param {Position} position @param {Shift} move @returns {Position} */
function shifted(position, [from, to, count]) {
  const { state, unsettled } = position;
  const [giver, taker] = [state.columns[from], state.columns[to]];
  const columns = state.columns.slice();
  columns[from] = { ...giver, up: giver.up.slice(0, -count), run: Math.max(giver.run - count, 1) };
  columns[to] = { ...taker, up: [...taker.up, ...giver.up.slice(-count)], run: taker.run + count };
  return { state: { ...state, columns }, unsettled: [...unsettled, from, to], earlier: position };
}
