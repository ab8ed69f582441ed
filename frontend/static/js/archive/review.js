// The review panel: asks for a review, follows its progress, and shows its findings.

import { gettext, ngettext } from "../words.js";
import { askForReview } from "./asking.js";
import { fetchJson } from "./film.js";
import { part } from "./parts.js";
import { percent, points } from "./words.js";

/** @import { Advice, Report, Review } from "./asking.js" */

/** Gives the review once it is done, which may be never. @returns {Promise<Review>} */
export function awaitReview() {
  const form = part("#review-form", HTMLFormElement);
  const running = part("#review-running", HTMLElement);
  const failure = part("#review-error", HTMLElement);

  /** @param {Error} error */
  function fail(error) {
    [form.hidden, running.hidden, failure.hidden] = [false, true, false];
    failure.textContent = error.message;
  }

  return new Promise((resolve) => {
    function ask() {
      [form.hidden, running.hidden, failure.hidden] = [true, false, true];
      askForReview(form.action, form, (percent) => {
        part("#review progress", HTMLProgressElement).value = percent;
      }).then(resolve, fail);
    }

    form.onsubmit = (event) => {
      event.preventDefault();
      ask();
    };
    fetchJson(form.action).then((/** @type {Report} */ report) => {
      if ("coach" in report) resolve(report);
      else if (report.state === "running") ask();
      else form.hidden = false;
    }, fail);
  });
}

/**
 * @param {Review} review
 * @param {(mistake: Advice) => void} showPlayed @param {(mistake: Advice) => void} showBetter
 */
export function drawReview({ coach, ...hindsight }, showPlayed, showBetter) {
  const texts = {
    accuracy: percent(coach.accuracy),
    luck: points(coach.luck),
    summary: coach.summary,
    headline: hindsight.headline,
    detail: hindsight.detail,
    par: hindsight.par,
  };
  for (const [name, text] of Object.entries(texts)) {
    part(`#review-${name}`, HTMLElement).textContent = text;
  }
  const template = part("#mistake", HTMLTemplateElement).content;
  for (const mistake of coach.mistakes) {
    const item = /** @type {DocumentFragment} */ (template.cloneNode(true));
    const played = part("[data-played]", HTMLElement, item);
    played.textContent = gettext("Move %(move)s", { move: mistake.move });
    played.onclick = () => showPlayed(mistake);
    part("[data-cost]", HTMLElement, item).textContent = ngettext(
      "cost %(count)s point",
      "cost %(count)s points",
      mistake.cost,
    );
    part("[data-reason]", HTMLElement, item).textContent = mistake.reason;
    part("[data-better]", HTMLElement, item).onclick = () => showBetter(mistake);
    part("[name=frame]", HTMLInputElement, item).value = String(mistake.frame);
    part("#mistakes", HTMLElement).append(item);
  }
  part("#no-mistakes", HTMLElement).hidden = coach.mistakes.length > 0;
  part("#show-turn", HTMLElement).hidden = !hindsight.turning_point;
  part("#show-win", HTMLElement).hidden = !hindsight.alternative;
  part("#review-running", HTMLElement).hidden = true;
  part("#review-done", HTMLElement).hidden = false;
}
