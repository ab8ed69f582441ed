// The end of a game: a flourish for a win, and the result as the server words it.

import { Card, pace } from "../board/card.js";
import { byId, notify } from "./notices.js";

/** @import { Board } from "../board/board.js" */
/** @import { Table } from "../types" */

const RANKS = "A3579K";
const FLOURISH_MS = 4200;
/** The last run is seen to leave before the result covers the table. */
const RESULT_AFTER_MS = 1500;

/** @param {Table} table @param {boolean} justNow False for a game that was opened finished. */
export async function showResult({ board, game }, justNow) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("result"));
  const won = game.confirmed?.state.status === "won";
  const celebrates = won && justNow && pace() > 0;
  if (celebrates) spinWeb(board);
  const [response] = await Promise.all([
    fetch(dialog.dataset.url ?? ""),
    new Promise((wake) => setTimeout(wake, celebrates ? RESULT_AFTER_MS : 0)),
  ]);
  if (!response.ok) throw new Error(`The result was answered with ${response.status}.`);
  dialog.innerHTML = await response.text();
  // Scripts that arrive as HTML do not run by themselves.
  const scripts = [...dialog.querySelectorAll("script")].filter(({ src }) => src);
  await Promise.all([
    ...scripts.map(({ src }) => import(src)),
    ...[...dialog.querySelectorAll("link")].map(loaded),
  ]);

  const open = () => {
    dialog.showModal();
    // Not on a button: the last Enter of the game must not start a new one.
    byId("result-title").focus();
  };
  dialog.onclose = () =>
    notify("offer", won ? "This game is won." : "This game is over.", { "See the result": open });
  open();
}

/** @param {HTMLLinkElement} link */
const loaded = (link) =>
  new Promise((done) => {
    link.onload = link.onerror = done;
  });

/** Cards of the eight runs stream out as the spokes of a web, which turns and fades. @param {Board} board */
function spinWeb({ element, layout, view }) {
  const { clientWidth: width, clientHeight: height } = element;
  const reach = Math.hypot(width, height) * 0.45;
  const centre = `${(width - layout.cardWidth) / 2}px ${(height - layout.cardHeight) / 2}px`;
  view.runs?.forEach((suit, spoke) => {
    // One spoke at a time, so that no frame has to draw them all.
    setTimeout(
      () => {
        [...RANKS].forEach((rank, index) => {
          const card = new Card(rank + suit, "img");
          const angle = spoke * 45 + index * 9;
          const out = (reach * (RANKS.length + 1 - index)) / RANKS.length;
          const at = (/** @type {number} */ turn) =>
            `rotate(${angle + turn}deg) translateY(${-out}px)`;
          card.element.inert = true;
          card.element.style.translate = centre;
          card.raise();
          element.append(card.element);
          card.element.animate(
            [
              {
                transform: `rotate(${angle - 60}deg) translateY(0)`,
                opacity: 0,
                easing: "ease-out",
              },
              { opacity: 1, offset: 0.04 },
              { transform: at(0), offset: 0.25 },
              { opacity: 1, offset: 0.85 },
              { transform: at(40), opacity: 0 },
            ],
            FLOURISH_MS,
          ).onfinish = () => card.element.remove();
        });
      },
      450 + spoke * 60,
    );
  });
}
