// A light tick in the hand for what the cards do.

/** @import { Table } from "../../types" */

/** In milliseconds, on and off in turn. */
const PATTERNS = { move: [8], deal: [6, 50, 6, 50, 6], run: [15, 70, 15, 70, 35] };

/** @param {Table} table */
export function start({ board, setup }) {
  for (const [name, pattern] of Object.entries(PATTERNS)) {
    board.addEventListener(name, () => {
      if (setup.preferences.vibration) navigator.vibrate?.(pattern);
    });
  }
}
