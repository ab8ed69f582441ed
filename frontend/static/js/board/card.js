// One card on the table, and how it travels. Motion only ever trails the card's true place.

import { cardName, face } from "./faces.js";

/** @import { Detail } from "./faces.js" */
/** @import { Point } from "../types" */

const FLIP_MS = 300;
/** In pixels. Cards that only close up by less than this are not worth an animation each. */
const LEAST_GLIDE = 6;
/** @type {Record<string, number>} */
const PACES = { slow: 1.8, fast: 0.55, off: 0 };

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** What every animation's length is multiplied by: 0 when there are to be none. */
export const pace = () =>
  reducedMotion.matches || document.hidden
    ? 0
    : (PACES[document.documentElement.dataset.speed ?? ""] ?? 1);

let topLayer = 0;

export class Card {
  element = document.createElement("div");
  /** @type {string | null} Null when face down. */
  code = null;
  /** @type {Point} */
  at = { x: -1, y: -1 };
  /** In the player's hand, where no drawing of the table moves it. */
  dragged = false;
  /** @type {{ from: Point, animation: Animation } | null} */
  #flight = null;
  #arrival = 0;

  /** @param {string | null} code @param {string} role @param {Detail} detail */
  constructor(code, role, detail = "full") {
    this.element.setAttribute("role", role);
    this.draw(code, detail);
  }

  /** @param {string | null} code @param {Detail} detail */
  draw(code, detail) {
    const { element } = this;
    if (code !== this.code || !element.className) element.className = `card ${code?.[1] ?? "down"}`;
    this.code = code;
    element.dataset.card = code ?? "";
    element.setAttribute("aria-label", code ? cardName(code) : "");
    element.setAttribute("aria-hidden", String(!code));
    element.innerHTML = code ? face(code, detail) : "";
  }

  /** Turns over: the side that was up shows until the card stands on its edge. */
  flip(/** @type {string | null} */ was = null, /** @type {Detail} */ detail = "full") {
    const className = `reverse ${was?.[1] ?? "down"}`;
    const innerHTML = was ? face(was, detail) : "";
    const reverse = Object.assign(document.createElement("i"), { className, innerHTML });
    const [duration, offset] = [FLIP_MS * pace(), [0, 0.45, 0.45, 1]];
    const transform = [0, 90, -90, 0].map(
      (angle) => `perspective(30rem) rotateY(${angle}deg) scale(${angle ? 1.12 : 1})`,
    );
    this.element.append(reverse);
    this.element.animate(
      { transform, offset, easing: ["ease-in", "linear", "ease-out"] },
      duration,
    );
    reverse.animate({ opacity: [1, 1, 0, 0], offset }, duration).onfinish = () => reverse.remove();
  }

  /** A card always joins the end of a pile, so the last one raised belongs above all others. */
  raise() {
    this.element.style.zIndex = String(++topLayer);
  }

  /** @param {boolean} dragged */
  lift(dragged) {
    this.dragged = dragged;
    this.element.classList.toggle("lifted", dragged);
    if (!dragged) return;
    this.raise();
    const under = this.element.previousElementSibling;
    if (!under?.matches(".lifted")) under?.classList.remove("covered");
  }

  /** @param {Point} to */
  jump(to) {
    clearTimeout(this.#arrival);
    this.element.classList.remove("waiting");
    this.#flight?.animation.cancel();
    this.#flight = null;
    this.at = to;
    this.element.style.translate = `${to.x}px ${to.y}px`;
  }

  /** Sets off from wherever the card is seen, even in mid-air. @param {Point} to */
  glide(to, animated = true) {
    if (to.x === this.at.x && to.y === this.at.y) return;
    const start = this.#flight?.from ?? this.at;
    const done = this.#flight?.animation.effect?.getComputedTiming().progress ?? 1;
    const from = {
      x: start.x + (this.at.x - start.x) * done,
      y: start.y + (this.at.y - start.y) * done,
    };
    const way = Math.hypot(to.x - from.x, to.y - from.y);
    this.jump(to);
    if (!animated || way < LEAST_GLIDE) return;
    const animation = this.element.animate(
      { translate: [`${from.x}px ${from.y}px`, this.element.style.translate] },
      { duration: (130 + 7 * Math.sqrt(way)) * pace(), easing: "cubic-bezier(.25,.6,.3,1)" },
    );
    this.#flight = { from, animation };
  }

  /** Unseen for a while, it then comes from the stock, or just appears. It can be played meanwhile. */
  arrive(/** @type {number} */ delay, /** @type {Point | undefined} */ stock) {
    this.element.classList.add("waiting");
    this.#arrival = setTimeout(() => {
      const { at } = this;
      this.jump(stock ?? at);
      this.glide(at);
      if (stock && this.code) this.flip();
    }, delay * pace());
  }

  /** Flies to a pile after a while, and is gone. @param {Point} to @param {number} delay */
  leave(to, delay) {
    const { element } = this;
    element.classList.remove("held", "stuck", "pointed", "lifted");
    element.setAttribute("aria-hidden", "true");
    element.removeAttribute("tabindex");
    this.raise();
    setTimeout(() => {
      for (const card of [element, element.previousElementSibling]) {
        card?.classList.remove("covered");
      }
      this.glide(to);
      if (this.#flight) this.#flight.animation.onfinish = () => element.remove();
      else element.remove();
    }, delay * pace());
  }
}
