// Keeps the moves that wait in the browser's storage, so that they outlive their tab.

/**
 * @import { Intent, Request } from "../types"
 * @typedef {{ request: Request, intents: Intent[] }} Kept
 */

const TAB = Math.random().toString(36);

/** @param {string} game @param {Kept | null} kept */
export function keep(game, kept) {
  try {
    if (kept) localStorage.setItem(`waiting:${game}${TAB}`, JSON.stringify(kept));
    else localStorage.removeItem(`waiting:${game}${TAB}`);
  } catch {} // a browser may forbid storage, and then they last as long as the tab
}

/** What other tabs have kept for the game. @param {string} game @returns {Kept[]} */
export function takeKept(game) {
  try {
    const entries = Object.entries(localStorage).filter(([key]) =>
      key.startsWith(`waiting:${game}`),
    );
    for (const [key] of entries) localStorage.removeItem(key);
    return entries.map(([, text]) => JSON.parse(text));
  } catch {
    return [];
  }
}
