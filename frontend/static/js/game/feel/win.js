// A won table: the eight runs fly out as fans along the spokes of a golden web. win.css moves them.

import { Card, pace } from "../../board/card.js";

/** @import { Board } from "../../board/board.js" */

const SPOKE = "M0 0V-100";
/** One thread between two spokes, for each ring of the web. */
const THREADS = [30, 44, 58, 72, 86].map((reach) => {
  const across = reach * Math.SQRT1_2;
  return `M0 ${-reach}Q${reach * 0.33} ${reach * -0.8} ${across} ${-across}`;
});
const FANS = ["JQK", "TJQ", "9TJ"];
const SPOKES_APART_MS = 210;
const LINGER_MS = 2100;

/**
 * Resolves when the web has been seen, or the player has pressed on. It stays on the table.
 * @param {Board} board @param {string} title @param {boolean} moving
 */
export async function spinWeb({ element, view, detail }, title, moving) {
  const slowness = moving ? pace() : 0;
  const web = Object.assign(document.createElement("div"), { className: "win", inert: true });
  web.style.setProperty("--pace", String(slowness));
  web.dataset.title = title;
  element.append(web);
  element.classList.add("won");

  const pressed = new Promise((wake) => {
    for (const press of ["click", "keydown"]) addEventListener(press, wake, { once: true });
  });
  const wait = (/** @type {number} */ ms) =>
    slowness && Promise.race([pressed, new Promise((wake) => setTimeout(wake, ms * slowness))]);

  // One spoke at a time, so that no frame has to draw them all.
  for (const [turn, suit] of (view.runs ?? []).entries()) {
    const spoke = Object.assign(document.createElement("div"), { className: "spoke" });
    spoke.style.rotate = `${turn * 45}deg`;
    spoke.innerHTML = `<svg viewBox="0 -100 100 100"><path d="${SPOKE}${THREADS.join("")}"/></svg>`;
    const fan = Object.assign(document.createElement("div"), { className: "fanned" });
    const ranks = [...FANS[turn % FANS.length]];
    fan.append(...ranks.map((rank) => new Card(rank + suit, "img", detail).element));
    spoke.append(fan);
    web.append(spoke);
    await wait(SPOKES_APART_MS);
  }
  await wait(LINGER_MS);
}
