// Takes the cards from one view to the next. They have no identity in a view, so those that left
// a pile are matched to those that came to another.

import { Card, pace } from "./card.js";

/** @import { Board } from "./board.js" */
/** @import { Point, View } from "../types" */

const FULL_RUN = 13;
/** So many cards close up at once, since an animation for each would cost a frame. */
const LONG_COLUMN = 14;
const STAGGER_MS = 42;
const RUN_LEAVES_MS = 420;
const RUN_LANDS_MS = RUN_LEAVES_MS + FULL_RUN * STAGGER_MS + 200;

/**
 * Returns what happened, and the cards that changed columns without being dragged.
 * @param {Board} board @param {View} before @param {boolean} animated
 */
export function travel(board, before, animated) {
  const { view, layout, detail } = board;
  const { stock = 0, runs = [] } = view;
  const dealt = (before.stock ?? 0) - stock;
  const runsBefore = before.runs?.length ?? 0;
  const wanted = [
    { pile: board.stock, codes: Array(stock).fill(null), places: layout.stock },
    { pile: board.runs, codes: runs.map((suit) => `K${suit}`), places: layout.runs },
    ...view.columns.map(({ down, up }, index) => ({
      pile: board.columns[index],
      codes: [...Array(down).fill(null), ...up],
      places: layout.columns[index].tops.map((y) => ({ x: layout.columns[index].x, y })),
    })),
  ];
  /** @type {Card[]} */
  const flown = [];
  let happened = "";

  const loose = wanted.flatMap(({ pile: { cards }, codes }) => {
    let kept = 0;
    for (; kept < Math.min(cards.length, codes.length); kept++) {
      const [card, was, code] = [cards[kept], cards[kept].code, codes[kept]];
      if (was === code) continue;
      if (was && code) break;
      card.draw(code, detail);
      if (animated) card.flip(was, detail);
      happened = "turn";
    }
    return cards.splice(kept);
  });

  wanted.forEach(({ pile, codes, places }, order) => {
    codes.forEach((code, index) => {
      let card = pile.cards[index];
      const glides =
        animated && (!card || codes.length < LONG_COLUMN || card.at.x !== places[index].x);
      if (!card) {
        const fromStock = dealt > 0 && index === codes.length - 1;
        const found = loose.findIndex((each) => each.code === code);
        if (found >= 0 && !fromStock && pile !== board.runs) {
          [card] = loose.splice(found, 1);
          if (!card.dragged) flown.push(card);
          card.lift(false);
          happened = "move";
        } else {
          card = new Card(code, board.cardRole, detail);
          const fromRuns = code && runs.length < runsBefore && pile !== board.runs;
          card.jump(fromRuns ? layout.runs[runs.length] : places[index]);
          if (pile === board.runs) card.element.setAttribute("aria-hidden", "true");
          if (animated && pile === board.runs) card.arrive(RUN_LANDS_MS, undefined);
          else if (animated && code && fromStock) {
            card.arrive((order - 2) * STAGGER_MS, layout.stock[stock]);
          }
        }
        card.raise();
        pile.cards.push(card);
        pile.element.append(card.element);
      }
      if (!card.dragged) card.glide(places[index], glides);
    });
  });

  const completed = runs.length > runsBefore;
  const exit = completed ? layout.runs[runsBefore] : dealt < 0 && layout.stock[stock - 1];
  loose.forEach((card, index) => {
    if (animated && exit && card.code) {
      const turn = (loose.length - 1 - index) % FULL_RUN;
      card.element.classList.toggle("gilded", completed);
      board.element.append(card.element);
      card.leave(exit, completed ? RUN_LEAVES_MS + turn * STAGGER_MS : 0);
    } else card.element.remove();
  });
  if (animated && completed && exit) sparkle(board.element, exit);

  if (completed) happened = "run";
  else if (dealt) happened = dealt > 0 ? "deal" : "move";
  return { flown, happened };
}

/** A ring of sparks where a run lands. @param {HTMLElement} felt @param {Point} at */
function sparkle(felt, { x, y }) {
  const sparks = Object.assign(document.createElement("div"), { className: "sparks" });
  sparks.style.translate = `${x}px ${y}px`;
  felt.append(sparks);
  sparks.animate(
    { scale: [0.5, 1.6], rotate: ["0deg", "40deg"], opacity: [1, 1, 0] },
    { delay: RUN_LANDS_MS * pace(), duration: 700 * pace(), easing: "ease-out" },
  ).onfinish = () => sparks.remove();
}
