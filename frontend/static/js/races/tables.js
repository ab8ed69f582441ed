// Several tables side by side, of which a click makes one large.

import { ngettext } from "../words.js";
import { write } from "./elements.js";

const figures = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("#tables figure")]);

export const tables = figures.map((figure) => {
  const felt = /** @type {HTMLElement} */ (figure.querySelector(".felt"));
  const numbers = /** @type {HTMLElement} */ (figure.querySelector("[data-numbers]"));
  const say = (/** @type {string} */ text) => write(numbers, text);
  const count = (/** @type {{ progress: number, moves: number }} */ { progress, moves }) =>
    say(`${progress}% · ${ngettext("%(count)s move", "%(count)s moves", moves)}`);
  return { data: figure.dataset, felt, say, count };
});

for (const figure of figures) {
  figure.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLAnchorElement) return;
    const enlarges = !figure.classList.contains("large");
    for (const each of figures) {
      const large = each.classList.toggle("large", enlarges && each === figure);
      each.querySelector("button")?.setAttribute("aria-pressed", String(large));
    }
    figure.scrollIntoView({ block: "nearest" });
  });
}
