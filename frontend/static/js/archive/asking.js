// Asks the server for a game's review, and waits for it.

import { gettext } from "../words.js";
import { fetchJson } from "./film.js";

/** @import { Film } from "./film.js" */
/**
 * @typedef {[frame: number, played: number, seen: number]} Change
 * @typedef {{ frame: number, move: number, cost: number, reason: string, better: Film }} Advice
 * @typedef {{
 *   accuracy: number | null, luck: number, summary: string, changes: Change[], mistakes: Advice[],
 * }} Coach
 * @typedef {{
 *   state: "done", coach: Coach, headline: string, detail: string, par: string,
 *   frame?: number, turning_point?: boolean, alternative?: Film,
 * }} Review
 * @typedef {Review | { state: "none" | "running" | "done", percent?: number }} Report
 */

const POLL_MS = 300;

/**
 * Throws the reason if no review comes.
 * @param {string} url @param {HTMLFormElement} form @param {(percent: number) => void} onProgress
 * @returns {Promise<Review>}
 */
export async function askForReview(url, form, onProgress) {
  /** @type {Report} */
  let report = await fetchJson(url, { method: "POST", body: new FormData(form) });
  while (report.state === "running") {
    onProgress(report.percent ?? 0);
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    report = await fetchJson(url);
  }
  if ("coach" in report) return report;
  throw new Error(gettext("The review was interrupted. Please ask for it again."));
}
