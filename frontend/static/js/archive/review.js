// The review panel: asks for a review, follows its progress, and shows its findings.

import { fetchJson } from "./film.js";
import { part } from "./parts.js";

/** @import { Film } from "./film.js" */
/**
 * @typedef {{
 *   state: "none" | "running" | "done", percent?: number,
 *   headline?: string, detail?: string, par?: string,
 *   frame?: number, turning_point?: boolean, alternative?: Film,
 * }} Report
 */

const POLL_MS = 400;

/** Gives the report once it is done, which may be never. @returns {Promise<Report>} */
export function followReview() {
  const form = part("#review-form", HTMLFormElement);
  const failure = part("#review-error", HTMLElement);

  /** @param {Report} report @param {string} error */
  function draw(report, error) {
    form.hidden = report.state !== "none";
    part("#review-running", HTMLElement).hidden = report.state !== "running";
    part("#review progress", HTMLProgressElement).value = report.percent ?? 0;
    part("#review-done", HTMLElement).hidden = report.state !== "done";
    for (const name of /** @type {const} */ (["headline", "detail", "par"])) {
      part(`#review-${name}`, HTMLElement).textContent = report[name] ?? "";
    }
    part("#show-turn", HTMLElement).hidden = !report.turning_point;
    part("#show-win", HTMLElement).hidden = !report.alternative;
    failure.textContent = error;
    failure.hidden = !error;
  }

  return new Promise((resolve) => {
    /** @param {boolean} awaited @param {RequestInit} [options] */
    async function ask(awaited, options) {
      try {
        /** @type {Report} */
        const report = await fetchJson(form.action, options);
        const died = awaited && report.state === "none";
        draw(report, died ? "The review was interrupted. Please ask for it again." : "");
        if (report.state === "running") setTimeout(ask, POLL_MS, true);
        if (report.state === "done") resolve(report);
      } catch (error) {
        draw({ state: "none" }, /** @type {Error} */ (error).message);
      }
    }

    form.onsubmit = (event) => {
      event.preventDefault();
      draw({ state: "running" }, "");
      ask(true, { method: "POST", body: new FormData(form) });
    };
    ask(false);
  });
}
