// Plays a recorded game on a board, at a pace that is pleasant to follow.

import { loadFrames } from "../archive/film.js";

/** @import { Frame } from "../archive/film.js" */
/** @import { Board } from "../board/board.js" */

const STEP_MS = 900;
const RESULT_SHOWN_MS = 4000;

/**
 * @param {Board} board @param {string} url
 * @param {{ onFrame(frame: Frame): void, onEnd(): void }} listeners The end also follows a refusal.
 * @param {number} skipped The share of the game that is over when it begins.
 * @returns {{ close(): void }}
 */
export function playReel(board, url, { onFrame, onEnd }, skipped = 0) {
  let closed = false;
  const wait = (/** @type {number} */ ms) => new Promise((wake) => setTimeout(wake, ms));

  async function play() {
    const all = await loadFrames(url).catch(() => []);
    const frames = all.slice(Math.floor(all.length * skipped));
    for (const frame of frames) {
      while (document.hidden && !closed) await wait(STEP_MS);
      if (closed) return;
      if (frame !== frames[0]) board.show(frame.view);
      else board.show(frame.view, false);
      onFrame(frame);
      await wait(STEP_MS);
    }
    await wait(RESULT_SHOWN_MS);
    if (!closed) onEnd();
  }

  play();
  return {
    close() {
      closed = true;
    },
  };
}
