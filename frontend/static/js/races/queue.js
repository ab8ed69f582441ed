// A place in the queue for a rated race. It can be carried along to a solo table.

import { connect } from "../socket.js";

const STORED = "queue";
/** A place that no page has held for so long is given up. */
const KEPT_MS = 20_000;

/**
 * @param {string} pool Such as "1/sprint".
 * @param {Parameters<typeof connect>[1]} listeners
 */
export function joinQueue(pool, listeners) {
  return connect(`/ws/races/quick/${pool}/`, listeners);
}

/** Lets the next page of this tab take the place over. @param {string} pool */
export function carry(pool) {
  sessionStorage.setItem(STORED, JSON.stringify({ pool, at: Date.now() }));
}

/** The pool that the last page waited in, if there is one. */
export function takeCarried() {
  const { pool, at } = JSON.parse(sessionStorage.getItem(STORED) ?? "{}");
  sessionStorage.removeItem(STORED);
  return Date.now() - at < KEPT_MS ? String(pool) : null;
}
