// A recorded game: its frames, as the server built them.

import { gettext } from "../words.js";

/** @import { Column, Move, View } from "../types" */
/**
 * @typedef {Move | "undo" | "redo" | "restart" | "resign" | "expire"} Action
 * @typedef {{
 *   action: Action | null, view: Required<View>, clock_ms: number,
 *   progress: number, moves: number, undos: number, score: number,
 * }} Frame
 * @typedef {[Action | null, number[], number, string, number, number, number, number, number]} Row
 * @typedef {{ columns: Column[], frames: Row[] }} Film
 */

/** @param {Film} film @returns {Frame[]} */
export function unpack({ columns, frames }) {
  return frames.map(([action, places, stock, runs, clock_ms, progress, moves, undos, score]) => {
    const view = { columns: places.map((place) => columns[place]), stock, runs: [...runs] };
    return { action, view, clock_ms, progress, moves, undos, score };
  });
}

/** Throws the server's reason when it refuses. @param {string} url @param {RequestInit} [options] */
export async function fetchJson(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Error(gettext("The server cannot be reached."));
  });
  if (response.ok) return response.json();
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  throw new Error(page.querySelector("main p")?.textContent ?? response.statusText);
}

/** @param {string} url */
export async function loadFrames(url) {
  return unpack(await fetchJson(url));
}

/** The place of the frame that was showing at a time on the game's clock. */
export function frameAt(/** @type {Frame[]} */ frames, /** @type {number} */ milliseconds) {
  let [low, high] = [0, frames.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (frames[middle].clock_ms <= milliseconds) low = middle;
    else high = middle - 1;
  }
  return low;
}
