// Draws a view in an element of any size, and marks its cards and columns.

import { gettext } from "../words.js";
import { pace } from "./card.js";
import { area, arrow, layOut } from "./layout.js";
import { travel } from "./travel.js";

/** @import { Card } from "./card.js" */
/** @import { Detail } from "./faces.js" */
/** @import { Layout } from "./layout.js" */
/** @import { Move, Tail, View } from "../types" */
/** @typedef {{ element: HTMLElement, slot: HTMLElement, cards: Card[] }} Pile */

/** In pixels, the least width of a card with all its pips, and with a court figure. */
const [FULL_WIDTH, COURT_WIDTH] = [54, 28];
const OPENING_STAGGER_MS = 17;
const LANDED_MS = 750;
const GLOW_MS = 1300;

/** @param {HTMLElement} element @param {Record<string, number>} sizes */
function setSizes(element, sizes) {
  for (const [name, size] of Object.entries(sizes)) {
    element.style.setProperty(`--${name}`, `${size}px`);
  }
}

/** Some browsers darken pages whatever they ask for. The system's paper is then dark too. */
const isForcedDark = (/** @type {HTMLElement} */ felt) =>
  /^rgb\(\d\d?,/.test(getComputedStyle(felt).outlineColor);

/** Its events say what a new view did to the cards: "move", "turn", "deal" or "run". */
export class Board extends EventTarget {
  /** @type {Pile[]} */
  columns = [];
  /** @type {View} */
  view = { columns: [] };
  /** @type {Layout} */
  layout = layOut(this.view, 0, 0);
  /** @type {Detail} */
  detail = "full";
  #size;
  #clear = 0;
  #covering = 0;
  #sizing = 0;
  #playable;
  /** @type {Move | null} */
  #pointed = null;
  /** @type {HTMLElement | undefined} */
  #glow;

  /** @param {HTMLElement} element */
  constructor(element, { playable = false } = {}) {
    super();
    this.element = element;
    this.#playable = playable;
    this.cardRole = playable ? "button" : "img";
    element.classList.add("board");
    this.stock = this.#addPile("stock", this.cardRole);
    this.runs = this.#addPile("runs", "img");
    this.stock.slot.dataset.name = gettext("Stock");
    this.runs.slot.dataset.name = gettext("Runs");
    this.stock.element.hidden = this.runs.element.hidden = true;
    this.#size = { width: element.clientWidth, height: element.clientHeight };
    new ResizeObserver(([{ contentRect }]) => {
      this.#size = contentRect;
      this.#glow?.remove();
      element.classList.toggle("inverted", isForcedDark(element));
      this.redraw(false);
    }).observe(element);
  }

  /** @param {View} view */
  show(view, animated = pace() > 0) {
    const before = this.view;
    const follows = before.columns.length > 0;
    if (view !== before) this.point(null);
    this.view = view;
    while (this.columns.length < view.columns.length) {
      this.columns.push(this.#addPile("column", "group"));
    }
    this.#layOut();
    this.#drawPiles();
    clearTimeout(this.#sizing);
    if (animated && follows) this.#sizing = setTimeout(() => this.#sizeColumns(true));
    else this.#sizeColumns(false);
    const { flown, happened } = travel(this, before, animated && follows);
    view.columns.forEach(({ up, run = up.length }, index) => {
      this.columns[index].cards.forEach(({ element, code }, depth, cards) => {
        element.classList.toggle("stuck", code !== null && depth < cards.length - run);
        if (depth === cards.length - 1) element.classList.remove("covered");
      });
    });
    clearTimeout(this.#covering);
    if (animated && follows) this.#covering = setTimeout(() => this.#cover(), LANDED_MS * pace());
    else this.#cover();
    if (!follows || !happened) return;
    if (happened !== "turn") this.#glow?.remove();
    if (flown.length && (animated || this.#playable)) this.#lightUp(flown);
    this.dispatchEvent(new Event(happened));
  }

  /** Follows a change of size or of the player's settings. */
  redraw(animated = pace() > 0) {
    if (!this.columns.length) return;
    this.show(this.view, animated);
    this.point(this.#pointed);
  }

  /** Keeps the columns out of the bottom of the table. @param {number} pixels */
  keepClear(pixels) {
    if (pixels === this.#clear) return;
    this.#clear = pixels;
    this.redraw();
  }

  /** Deals the cards that are shown from the stock, row by row. */
  dealOut() {
    if (!pace()) return;
    this.columns.forEach(({ cards }, column) => {
      cards.forEach((card, row) => {
        const turn = card.code ? 44 + column * 2 : row * 10 + column;
        card.arrive(turn * OPENING_STAGGER_MS, this.layout.stock.at(-1));
      });
    });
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
    if (tail) this.#glow?.remove();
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
    const marked = tail ? this.cardsOf(tail).map(({ element }) => element) : [];
    for (const card of this.element.querySelectorAll(`.card.${mark}`)) card.classList.remove(mark);
    for (const card of marked) card.classList.add(mark);
  }

  /** A sliver of a covered card's picture would be only clutter, and costs as much as the whole. */
  #cover() {
    for (const { cards } of this.columns) {
      cards.forEach(({ element, dragged }, depth) => {
        element.classList.toggle("covered", cards[depth + 1]?.dragged === dragged);
      });
    }
  }

  /** Shows for a moment where cards have landed. @param {Card[]} cards */
  #lightUp(cards) {
    const column = this.columns.findIndex((pile) => pile.cards.includes(cards[0]));
    const { x, tops, height } = this.layout.columns[column];
    const { y } = cards[0].at;
    const glow = Object.assign(document.createElement("div"), { className: "glow" });
    setSizes(glow, { x, y, down: Math.max(...tops) + height - y });
    this.element.append(glow);
    this.#glow = glow;
    const duration = GLOW_MS * (pace() || 1);
    setTimeout(() => glow.remove(), duration);
    if (!pace()) return;
    glow.animate(
      { opacity: [0, 0, 1, 1, 0], offset: [0, 0.14, 0.24, 0.5, 1] },
      { duration, fill: "forwards" },
    );
  }

  /** @param {string} className @param {string} role @returns {Pile} */
  #addPile(className, role) {
    const element = Object.assign(document.createElement("div"), { className });
    const slot = Object.assign(document.createElement("div"), { className: "slot" });
    element.setAttribute("role", role);
    element.append(slot);
    this.element.append(element);
    return { element, slot, cards: [] };
  }

  /** Finds every place, and gives the cards the faces that suit their size. */
  #layOut() {
    const { deck, leftHanded } = document.documentElement.dataset;
    const large = deck === "large";
    const wishes = { large, leftHanded: leftHanded !== undefined, clear: this.#clear };
    this.layout = layOut(this.view, this.#size.width, this.#size.height, wishes);
    const { cardWidth } = this.layout;
    const plain = large || this.element.matches(".inverted") || cardWidth < COURT_WIDTH;
    const detail = plain ? "plain" : cardWidth < FULL_WIDTH ? "narrow" : "full";
    if (detail === this.detail) return;
    this.detail = detail;
    for (const card of [this.runs, ...this.columns].flatMap(({ cards }) => cards)) {
      card.draw(card.code, detail);
    }
  }

  /**
   * A long column's every card is laid out anew when it closes up. For a move that is a task of its
   * own, since with the press before it or the painting after it, it would hold up a slow device.
   * @param {boolean} layOutNow
   */
  #sizeColumns(layOutNow) {
    this.layout.columns.forEach(({ strip, height }, index) => {
      const { element } = this.columns[index];
      setSizes(element, { strip, height });
      element.classList.toggle("squat", height < this.layout.cardHeight * 0.75);
    });
    if (layOutNow) this.element.getBoundingClientRect();
  }

  /** Sizes and names the piles, and outlines their places on the felt. */
  #drawPiles() {
    const { view, layout } = this;
    const { cardWidth: width, cardHeight: height } = layout;
    const unit = Math.min(this.#size.width, this.#size.height) / 100;
    const name = (/** @type {HTMLElement} */ element, /** @type {string} */ label) =>
      element.getAttribute("aria-label") === label || element.setAttribute("aria-label", label);
    setSizes(this.element, { width, height, rank: layout.rankSize, strip: layout.strip, unit });
    this.element.classList.toggle("flanked", layout.flanked);
    this.element.classList.toggle("all-dealt", view.stock === 0);

    for (const pile of /** @type {const} */ (["stock", "runs"])) {
      setSizes(this[pile].slot, area(layout, pile));
      this[pile].element.hidden = view.stock === undefined;
    }
    name(this.stock.element, gettext("Stock, deals left: %(count)s", { count: view.stock ?? 0 }));
    name(
      this.runs.element,
      gettext("Completed runs: %(count)s of 8", { count: view.runs?.length ?? 0 }),
    );

    view.columns.forEach(({ down, up }, index) => {
      const { element, slot } = this.columns[index];
      const { x } = layout.columns[index];
      const [column, empty] = [index + 1, !down && !up.length];
      setSizes(slot, { x, y: layout.top });
      name(
        element,
        down
          ? gettext("Column %(column)s, %(down)s face down", { column, down })
          : gettext("Column %(column)s", { column }),
      );
      slot.setAttribute("role", empty ? this.cardRole : "none");
      if (empty) name(slot, gettext("empty"));
      else slot.removeAttribute("aria-label");
    });
  }
}
