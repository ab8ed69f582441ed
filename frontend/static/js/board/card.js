// One card on the table, and how it travels. Motion only ever trails the card's true place.

import { cardName, face } from "./faces.js";

/** @import { Point } from "../types" */

const GLIDE_MS = 200;
/** In pixels. Cards that only close up by less than this are not worth an animation each. */
const LEAST_GLIDE = 6;

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

let topLayer = 0;

export class Card {
  element = document.createElement("div");
  /** @type {string | null} Null when face down. */
  code = null;
  /** @type {Point} */
  at = { x: 0, y: 0 };
  /** @type {{ from: Point, animation: Animation } | null} */
  #flight = null;

  /** @param {string | null} code @param {string} role */
  constructor(code, role) {
    this.element.setAttribute("role", role);
    this.turn(code, false);
  }

  /** @param {string | null} code @param {boolean} animated */
  turn(code, animated) {
    const { element } = this;
    this.code = code;
    element.className = code ? `card ${code[1]}` : "card down";
    element.dataset.card = code ?? "";
    element.setAttribute("aria-label", code ? cardName(code) : "");
    element.setAttribute("aria-hidden", String(!code));
    element.innerHTML = code ? face(code) : "";
    if (animated) element.animate({ scale: ["0.1 1", "1"] }, { duration: 180, easing: "ease-out" });
  }

  /** A card always joins the end of a pile, so the last one raised belongs above all others. */
  raise() {
    this.element.style.zIndex = String(++topLayer);
  }

  /** @param {Point} to */
  jump(to) {
    this.#flight?.animation.cancel();
    this.#flight = null;
    this.at = to;
    this.element.style.translate = `${to.x}px ${to.y}px`;
  }

  /** Sets off from wherever the card is seen, even in mid-air. @param {Point} to */
  glide(to, delay = 0) {
    if (to.x === this.at.x && to.y === this.at.y) return;
    const start = this.#flight?.from ?? this.at;
    const done = this.#flight?.animation.effect?.getComputedTiming().progress ?? 1;
    const from = {
      x: start.x + (this.at.x - start.x) * done,
      y: start.y + (this.at.y - start.y) * done,
    };
    this.jump(to);
    if (Math.hypot(to.x - from.x, to.y - from.y) < LEAST_GLIDE) return;
    const animation = this.element.animate(
      { translate: [`${from.x}px ${from.y}px`, this.element.style.translate] },
      { duration: GLIDE_MS, delay, easing: "cubic-bezier(.2,.7,.3,1)", fill: "backwards" },
    );
    this.#flight = { from, animation };
  }

  /** Stays unseen for a while, until it is dealt or its run arrives. @param {number} duration */
  wait(duration) {
    this.element.animate({ opacity: [0, 0] }, duration);
  }

  /** Flies to a pile after a while, and is gone. @param {Point} to @param {number} delay */
  leave(to, delay) {
    this.element.classList.remove("held", "stuck", "pointed");
    this.element.setAttribute("aria-hidden", "true");
    this.element.removeAttribute("tabindex");
    this.raise();
    setTimeout(() => this.glide(to), delay);
    setTimeout(() => this.element.remove(), delay + GLIDE_MS);
  }
}
