// Mouse and touch. Cards are found by where they belong, so one in flight never swallows a click.

import { area } from "../board/layout.js";

/** @import { Card } from "../board/card.js" */
/** @import { Point, Table, Tail } from "../types" */

/** In pixels. A press that slides no further than `SLIP` is a tap, as a shaky hand makes it. */
const DRAG_FROM = 7;
const SLIP = 24;
const SAME_SPOT = 36;
/** From the end of one touch to the start of the next. */
const DOUBLE_TAP_MS = 380;

/** @param {Point} a @param {Point} b */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

let lastLift = { x: 0, y: 0, timeStamp: -Infinity };
let secondTouch = false;
addEventListener("pointerup", (event) => (lastLift = event), { capture: true });
addEventListener(
  "pointerdown",
  (event) => {
    const quick = event.timeStamp - lastLift.timeStamp < DOUBLE_TAP_MS;
    secondTouch = event.pointerType !== "mouse" && quick && distance(event, lastLift) < SAME_SPOT;
  },
  { capture: true },
);

/** Of a double click or tap. A mouse counts its own clicks, at the system's speed. */
export const isSecondClick = (/** @type {{ detail: number }} */ { detail }) =>
  detail > 1 || (detail > 0 && secondTouch);

/** Returns what to call after each drawing of the board. @param {Table} table */
export function usePointer({ board, game, hand, setup }) {
  const { element } = board;
  /** @type {{ id: number, at: Point, spot: Tail | "stock" | null } | null} */
  let press = null;
  /** @type {{ cards: Card[], by: Point, heldBefore: Table["hand"]["held"] } | null} */
  let drag = null;
  let clicks = 0;

  /** @param {MouseEvent} event */
  function pointOf({ clientX, clientY }) {
    const { left, top } = element.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  /** A column reaches down to the table's end, and halfway to its neighbours. @param {Point} point */
  function spotAt({ x, y }) {
    const { columns, top, bottom, pitch, cardWidth } = board.layout;
    const column = columns.findIndex((lane) => Math.abs(x - lane.x - cardWidth / 2) <= pitch / 2);
    if (column >= 0 && y >= top && y < bottom) {
      const { tops, height } = columns[column];
      const below = y > (tops.at(-1) ?? 0) + height;
      const count = tops.length - tops.findLastIndex((cardTop) => cardTop <= y);
      return { column, count: below ? Infinity : count };
    }
    const stock = area(board.layout, "stock");
    const within = (/** @type {number} */ along, /** @type {number} */ length) =>
      along > -top && along < length + top;
    return within(x - stock.x, stock.across) && within(y - stock.y, stock.down) ? "stock" : null;
  }

  /** @param {Tail | "stock" | null} spot @param {boolean} again The second of a double click. */
  function tap(spot, again) {
    const { held } = hand;
    if (!spot || spot === "stock") {
      hand.release();
      if (spot && !again) game.do({ do: "deal" });
    } else if (setup.preferences.one_tap && !hand.mayGo(spot.column)) {
      if (again) return;
      hand.pickUp(spot);
      if (spot.count < Infinity) hand.putDown();
    } else if (held?.column !== spot.column) hand.choose(spot);
    else if (again) hand.putDown();
    else {
      hand.pickUp(spot);
      if (hand.held?.count === held.count) hand.release();
    }
  }

  /** The nearest column that takes the cards, if they at least touch it. */
  function drop(/** @type {Tail} */ { column: from }, /** @type {Point} */ by) {
    const { columns, pitch } = board.layout;
    const away = (/** @type {number} */ to) => Math.abs(columns[from].x + by.x - columns[to].x);
    const near = [...columns.keys()].filter((to) => away(to) < pitch);
    near.sort((a, b) => away(a) - away(b));
    if (!near.length || near[0] === from) hand.release();
    else hand.putDown(near.find((to) => hand.mayGo(to)) ?? near[0]);
  }

  /** Keeps dragged cards under the pointer. */
  function follow() {
    if (!drag || !hand.held) return;
    const { x, tops } = board.layout.columns[hand.held.column];
    const { cards, by } = drag;
    cards.forEach((card, index) => {
      card.jump({ x: x + by.x, y: tops[tops.length - cards.length + index] + by.y });
    });
  }

  element.addEventListener("pointerdown", (event) => {
    if (event.button || !event.isPrimary) return;
    land();
    clicks = 1;
    const at = pointOf(event);
    press = { id: event.pointerId, at, spot: spotAt(at) };
    element.setPointerCapture(event.pointerId);
  });

  // Only mouse events carry the count of clicks.
  element.addEventListener("mousedown", (event) => {
    clicks = event.detail;
    // On a Mac, a click with Ctrl is a right click.
    if (drag || (event.button !== 2 && !event.ctrlKey)) return;
    press = null;
    const spot = spotAt(pointOf(event));
    if (!spot || spot === "stock") return;
    hand.pickUp(spot);
    hand.putDown();
  });
  element.addEventListener("contextmenu", (event) => event.preventDefault());

  element.addEventListener("pointermove", (event) => {
    if (press?.id !== event.pointerId || !press.spot || press.spot === "stock") return;
    const at = pointOf(event);
    const by = { x: at.x - press.at.x, y: at.y - press.at.y };
    // A finger that slips while it taps a target must not lose the cards in hand.
    const slack = hand.held && hand.held.column !== press.spot.column ? SLIP : DRAG_FROM;
    if (drag) drag.by = by;
    else if (distance(at, press.at) > slack) {
      const heldBefore = hand.held;
      hand.pickUp(press.spot);
      drag = { cards: hand.held ? board.cardsOf(hand.held) : [], by, heldBefore };
      for (const card of drag.cards) card.lift(true);
    }
    follow();
  });

  /** @param {PointerEvent} event */
  function lift(event) {
    if (press?.id !== event.pointerId) return;
    const { spot } = press;
    const cancelled = event.type === "pointercancel";
    press = null;
    if (drag && !cancelled && Math.hypot(drag.by.x, drag.by.y) > SLIP) {
      // A drag's last events come within a frame, which has enough to do without a new table.
      element.setAttribute("aria-busy", "true");
      setTimeout(land);
      return;
    }
    if (drag) {
      hand.held = drag.heldBefore;
      hand.refresh();
      letGo(drag.cards);
    }
    if (cancelled) hand.release();
    else tap(spot, isSecondClick({ detail: clicks }));
  }

  function land() {
    if (!drag || press) return;
    const { cards, by } = drag;
    drag = null;
    if (hand.held) drop(hand.held, by);
    letGo(cards);
    element.setAttribute("aria-busy", String(game.waiting.length > 0));
  }

  /** Those that have not gone to another column return. @param {Card[]} cards */
  function letGo(cards) {
    const left = cards.filter((card) => card.dragged);
    drag = null;
    for (const card of left) card.lift(false);
    if (left.length) board.redraw();
  }

  element.addEventListener("pointerup", lift);
  element.addEventListener("pointercancel", lift);

  return follow;
}
