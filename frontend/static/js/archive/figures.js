// Reviews the games that a page lists, for their accuracy and luck.

import { askForReview } from "./asking.js";
import { part } from "./parts.js";
import { percent, points } from "./words.js";

const form = part("#ask-coach", HTMLFormElement);
const button = part("#ask-coach button", HTMLElement);
const progress = part("#ask-coach progress", HTMLProgressElement);
const failure = part("#ask-coach .error", HTMLElement);

/** @returns {HTMLElement[]} */
const waiting = (which = "") => Array.from(document.querySelectorAll(`${which}[data-review]`));

/** One at a time, since the server has few threads for it. @param {HTMLElement[]} games */
async function review(games) {
  [form.hidden, button.hidden, progress.hidden, failure.hidden] = [false, true, false, true];
  try {
    for (const [done, game] of games.entries()) {
      const { coach } = await askForReview(game.dataset.review ?? "", form, (share) => {
        progress.value = (100 * done + share) / games.length;
      });
      delete game.dataset.review;
      game.querySelector("[data-accuracy]")?.replaceChildren(percent(coach.accuracy));
      game.querySelector("[data-luck]")?.replaceChildren(points(coach.luck));
    }
    // The profile's charts are drawn by the server.
    if (games.length && form.closest("#coach-trend")) location.reload();
  } catch (error) {
    failure.textContent = /** @type {Error} */ (error).message;
    failure.hidden = false;
  }
  [form.hidden, button.hidden, progress.hidden] = [!waiting().length, false, true];
}

form.onsubmit = (event) => {
  event.preventDefault();
  review(waiting());
};
review(waiting(".you"));
