// The list of a game's moves. Each is a link to the position after it.

import { part } from "./parts.js";
import { describe } from "./words.js";

/** @import { Coach } from "./asking.js" */
/** @import { Frame } from "./film.js" */

const list = part("#moves", HTMLElement);

/** @param {number} frame */
export const linkTo = (frame) => `#frame-${frame}`;

/** The frame that the page's address names. */
export const linkedFrame = () => Number(/^#frame-(\d+)$/.exec(location.hash)?.[1] ?? 0);

/** @param {Frame[]} frames @param {(frame: number) => void} go */
export function listMoves(frames, go) {
  for (const [before, { action, moves }] of frames.slice(1).entries()) {
    const link = Object.assign(document.createElement("a"), { href: linkTo(before + 1) });
    const number = document.createElement("span");
    number.textContent = moves > frames[before].moves ? String(moves) : "";
    link.append(number, action ? describe(frames[before].view, action) : "");
    link.onclick = (event) => {
      event.preventDefault();
      history.replaceState(null, "", link.hash);
      go(before + 1);
    };
    list.appendChild(document.createElement("li")).append(link);
  }
}

/** Keeps the move that led to a frame in sight, without scrolling the page. */
export function markCurrent(/** @type {number} */ frame) {
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const item = list.children[frame - 1];
  if (!(item instanceof HTMLElement)) return;
  item.setAttribute("aria-current", "step");
  const below = item.offsetTop + item.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(Math.max(list.scrollTop, below), item.offsetTop);
}

/** @param {Coach} coach */
export function markMistakes({ mistakes }) {
  for (const { frame, cost } of mistakes) {
    const badge = Object.assign(document.createElement("b"), { className: "badge bad" });
    badge.textContent = `−${cost}`;
    list.children[frame].firstElementChild?.append(badge);
  }
}
