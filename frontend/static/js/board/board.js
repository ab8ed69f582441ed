// Draws a view in an element of any size, and moves the cards from one view to the next.

import { Card, reducedMotion } from "./card.js";
import { arrow, layOut } from "./layout.js";

/** @import { Layout } from "./layout.js" */
/** @import { Move, Tail, View } from "../types" */
/** @typedef {{ element: HTMLElement, slot: HTMLElement, cards: Card[] }} Pile */

/** In pixels. Narrower cards show one large suit in place of pips and courts. */
const RICH_WIDTH = 54;
const FULL_RUN = 13;
const STAGGER_MS = 28;
const RUN_LEAVES_MS = 200;

/** @param {HTMLElement} element @param {Record<string, number>} sizes */
function setSizes(element, sizes) {
  for (const [name, size] of Object.entries(sizes)) {
    element.style.setProperty(`--${name}`, `${size}px`);
  }
}

export class Board {
  /** @type {Pile[]} */
  columns = [];
  /** @type {View} */
  view = { columns: [] };
  /** @type {Layout} */
  layout = layOut(this.view, 0, 0);
  #size;
  #cardRole;
  /** @type {Move | null} */
  #pointed = null;

  /** @param {HTMLElement} element */
  constructor(element, { playable = false } = {}) {
    this.element = element;
    this.#cardRole = playable ? "button" : "img";
    element.classList.add("board");
    this.stock = this.#addPile("stock", this.#cardRole);
    this.runs = this.#addPile("runs", "img");
    this.stock.element.hidden = this.runs.element.hidden = true;
    this.#size = { width: element.clientWidth, height: element.clientHeight };
    new ResizeObserver(([{ contentRect }]) => {
      this.#size = contentRect;
      if (!this.columns.length) return;
      this.show(this.view, false);
      this.point(this.#pointed);
    }).observe(element);
  }

  /** @param {View} view */
  show(view, animated = !reducedMotion.matches && !document.hidden) {
    const before = this.view;
    if (view !== before) this.point(null);
    this.view = view;
    this.layout = layOut(view, this.#size.width, this.#size.height);
    while (this.columns.length < view.columns.length) {
      this.columns.push(this.#addPile("column", "group"));
    }
    this.#drawPiles();
    this.#drawCards(before, animated && before.columns.length > 0);
  }

  /** Marks a move until the next view, as a hint or a replay does. @param {Move | null} move */
  point(move) {
    const [from, to, count] = Array.isArray(move) ? move : [];
    this.#markTail("pointed", from === undefined || !count ? null : { column: from, count });
    this.markColumns("pointed", to === undefined ? [] : [to]);
    this.stock.element.classList.toggle("pointed", move === "deal");
    this.#pointed = move;
    this.element.querySelector(".arrow")?.remove();
    if (!Array.isArray(move)) return;
    const path = `<path d="${arrow(this.layout, move)}"/>`;
    this.element.insertAdjacentHTML(
      "beforeend",
      `<svg class="arrow" aria-hidden="true">${path}</svg>`,
    );
  }

  /** Marks the cards in the player's hand, and where they may go. */
  hold(/** @type {Tail | null} */ tail, /** @type {number[]} */ targets) {
    this.#markTail("held", tail);
    this.markColumns("target", targets);
  }

  /** @param {string} mark @param {number[]} marked */
  markColumns(mark, marked) {
    this.columns.forEach(({ element }, index) => {
      element.classList.toggle(mark, marked.includes(index));
    });
  }

  /** @param {Tail} tail */
  cardsOf({ column, count }) {
    return this.columns[column].cards.slice(-count);
  }

  /** @param {string} mark @param {Tail | null} tail */
  #markTail(mark, tail) {
    for (const card of this.element.querySelectorAll(`.card.${mark}`)) card.classList.remove(mark);
    for (const card of tail ? this.cardsOf(tail) : []) card.element.classList.add(mark);
  }

  /** @param {string} className @param {string} role @returns {Pile} */
  #addPile(className, role) {
    const element = Object.assign(document.createElement("div"), { className, role });
    const slot = Object.assign(document.createElement("div"), { className: "slot" });
    element.append(slot);
    this.element.append(element);
    return { element, slot, cards: [] };
  }

  /** Sizes and names the piles, and outlines their places on the felt. */
  #drawPiles() {
    const { view, layout } = this;
    const { cardWidth: width, cardHeight: height } = layout;
    setSizes(this.element, { width, height, rank: layout.rankSize, strip: layout.strip });
    this.element.classList.toggle("roomy", width >= RICH_WIDTH);

    for (const name of /** @type {const} */ (["stock", "runs"])) {
      const [first, last] = [layout[name][0], layout[name][layout[name].length - 1]];
      const [spreadX, spreadY] = [Math.abs(last.x - first.x), last.y - first.y];
      setSizes(this[name].slot, { x: Math.min(first.x, last.x), y: first.y, spreadX, spreadY });
      this[name].element.hidden = view.stock === undefined;
    }
    this.stock.element.setAttribute("aria-label", `Stock, deals left: ${view.stock}`);
    this.runs.element.setAttribute("aria-label", `Completed runs: ${view.runs?.length} of 8`);

    view.columns.forEach(({ down, up }, index) => {
      const { element, slot } = this.columns[index];
      const { x, strip, height } = layout.columns[index];
      const empty = !down && !up.length;
      setSizes(element, { strip, height });
      setSizes(slot, { x, y: layout.top });
      element.classList.toggle("squat", height < layout.cardHeight * 0.75);
      element.setAttribute("aria-label", `Column ${index + 1}${down ? `, ${down} face down` : ""}`);
      slot.setAttribute("role", empty ? this.#cardRole : "none");
      if (empty) slot.setAttribute("aria-label", "empty");
      else slot.removeAttribute("aria-label");
    });
  }

  /** Cards have no identity in a view, so those that left a pile are matched to those that came. */
  #drawCards(/** @type {View} */ before, /** @type {boolean} */ animated) {
    const { view, layout } = this;
    const { stock = 0, runs = [] } = view;
    const dealt = (before.stock ?? 0) - stock;
    const runsBefore = before.runs?.length ?? 0;
    const wanted = [
      { pile: this.stock, codes: Array(stock).fill(null), places: layout.stock },
      { pile: this.runs, codes: runs.map((suit) => `K${suit}`), places: layout.runs },
      ...view.columns.map(({ down, up }, index) => ({
        pile: this.columns[index],
        codes: [...Array(down).fill(null), ...up],
        places: layout.columns[index].tops.map((y) => ({ x: layout.columns[index].x, y })),
      })),
    ];
    const loose = wanted.flatMap(({ pile, codes }) => shed(pile, codes, animated));

    wanted.forEach(({ pile, codes, places }, order) => {
      codes.forEach((code, index) => {
        let delay = 0;
        if (index === pile.cards.length) {
          const fromStock = dealt > 0 && index === codes.length - 1;
          const found = loose.findIndex((card) => card.code === code);
          const travels = found >= 0 && !fromStock && pile !== this.runs;
          const card = travels ? loose.splice(found, 1)[0] : new Card(code, this.#cardRole);
          if (!travels) {
            let start = places[index];
            if (pile === this.runs) delay = RUN_LEAVES_MS + FULL_RUN * STAGGER_MS + 120;
            else if (code && fromStock) [start, delay] = [layout.stock[stock], order * STAGGER_MS];
            else if (code && runs.length < runsBefore) start = layout.runs[runs.length];
            card.jump(start);
            if (animated && delay) card.wait(delay);
          }
          if (pile === this.runs) card.element.setAttribute("aria-hidden", "true");
          card.raise();
          pile.cards.push(card);
          pile.element.append(card.element);
        }
        if (animated) pile.cards[index].glide(places[index], delay);
        else pile.cards[index].jump(places[index]);
      });
    });

    const completed = runs.length > runsBefore;
    const exit = completed ? layout.runs[runsBefore] : dealt < 0 && layout.stock[stock - 1];
    loose.forEach((card, index) => {
      if (animated && exit && card.code) {
        const turn = (loose.length - 1 - index) % FULL_RUN;
        this.element.append(card.element);
        card.leave(exit, completed ? RUN_LEAVES_MS + turn * STAGGER_MS : 0);
      } else card.element.remove();
    });

    view.columns.forEach(({ up, run = up.length }, index) => {
      this.columns[index].cards.forEach(({ element, code }, depth, cards) => {
        element.classList.toggle("stuck", code !== null && depth < cards.length - run);
      });
    });
  }
}

/**
 * Keeps the cards of a pile that stay, turning them where needed, and returns the others.
 * @param {Pile} pile @param {(string | null)[]} codes @param {boolean} animated
 */
function shed({ cards }, codes, animated) {
  let kept = 0;
  for (; kept < Math.min(cards.length, codes.length); kept++) {
    const [card, code] = [cards[kept], codes[kept]];
    if (card.code === code) continue;
    if (card.code && code) break;
    card.turn(code, animated);
  }
  return cards.splice(kept);
}
