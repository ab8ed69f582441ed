// The TV: the watch socket names the best game, and that game's own socket shows it.
// While nobody is playing, it plays the replays that the socket names instead.

import { part } from "../archive/parts.js";
import { keepAwake } from "../awake.js";
import { Board } from "../board/board.js";
import { duration } from "../duration.js";
import { shownName } from "../names.js";
import { connect } from "../socket.js";
import { gettext, ngettext } from "../words.js";
import { playReel } from "./reel.js";

/** @import { State } from "../types" */
/** @import { LiveTable, Replay } from "./types" */
/** @typedef {LiveTable | Replay} Item */

const RESULT_SHOWN_MS = 5000;
const STANDINGS = { playing: gettext("Live"), won: gettext("Won"), lost: gettext("Gave up") };

const board = new Board(part("#board", HTMLElement));
/** @type {Item[]} */
let items = [];
/** Games that are over or closed to us, which the list may still name for a moment. */
const gone = new Set();
/** @type {{ key: string, source: { close(): void }, ended: boolean } | null} */
let showing = null;
let clock = { clock_ms: 0, ticking: false, readAt: 0 };

/** @param {string} id @param {string | number} text */
function write(id, text) {
  const element = part(`#${id}`, HTMLElement);
  if (element.textContent !== String(text)) element.textContent = String(text);
}

const keyOf = (/** @type {Item} */ item) => ("game" in item ? item.game : item.frames);
const candidates = () => items.filter((item) => !gone.has(keyOf(item)));
const placeShowing = () => candidates().findIndex((item) => keyOf(item) === showing?.key);
const next = () => tuneTo(candidates()[placeShowing() + 1] ?? candidates()[0]);

/** @param {Item | undefined} item */
function tuneTo(item) {
  showing?.source.close();
  showing = null;
  part("#on-air", HTMLElement).hidden = !item;
  part("#off-air", HTMLElement).hidden = !!item;
  if (!item) return;
  write("name", shownName(item.name));
  write("suits", ngettext("%(count)s suit", "%(count)s suits", item.suits));
  part("#watched", HTMLElement).hidden = !("game" in item);
  part("#timed", HTMLElement).hidden = "by_solver" in item && item.by_solver;
  showing = {
    key: keyOf(item),
    source: "game" in item ? follow(item) : replay(item),
    ended: false,
  };
}

/** @param {LiveTable} table */
function follow({ game, view }) {
  part("#name", HTMLAnchorElement).href = `/games/${game}/`;
  write("caption", gettext("The TV follows the best game in play, and moves on when it ends."));
  write("audience", "–");
  board.show(view, false);
  return connect(`/ws/games/${game}/?audience&watch`, {
    onMessage(message) {
      if (message.type === "state") showState(message);
      if (message.type === "audience") write("audience", message.count);
    },
    onStatus(status) {
      if (status === "reconnecting") label(gettext("Reconnecting…"), "");
      if (status === "refused") moveOnFrom(game);
    },
  });
}

/** @param {Replay} replay */
function replay({ page, frames, by_solver }) {
  part("#name", HTMLAnchorElement).href = page;
  write(
    "caption",
    by_solver
      ? gettext("Nobody is playing in public, so the solver shows a win. It sees the hidden cards.")
      : gettext("Nobody is playing in public, so this is a replay of a recent win."),
  );
  label(gettext("Replay"), "");
  return playReel(board, frames, { onFrame: (frame) => showCounts(frame, false), onEnd: next });
}

/** @param {string} key */
function moveOnFrom(key) {
  gone.add(key);
  if (showing?.key === key) tuneTo(candidates()[0]);
}

/** @param {string} text @param {string} tone */
function label(text, tone) {
  write("standing", text);
  part("#standing", HTMLElement).className = `badge ${tone}`;
}

/** @param {{ moves: number, score: number, clock_ms: number }} counts @param {boolean} ticking */
function showCounts({ moves, score, clock_ms }, ticking) {
  write("moves", moves);
  write("score", score);
  clock = { clock_ms, ticking, readAt: performance.now() };
  tick();
}

/** @param {State} state */
function showState(state) {
  board.show(state);
  showCounts(state, state.ticking);
  label(STANDINGS[state.status], state.status === "playing" ? "live" : "gold");
  if (showing && state.status !== "playing") {
    showing.ended = true;
    setTimeout(moveOnFrom, RESULT_SHOWN_MS, showing.key);
  }
}

function tick() {
  write("time", duration(clock.clock_ms + (clock.ticking ? performance.now() - clock.readAt : 0)));
}

connect("/ws/watch/", {
  onMessage(message) {
    if (message.type !== "live") return;
    items = [...message.tables, ...message.replays];
    for (const key of gone) if (!items.some((item) => keyOf(item) === key)) gone.delete(key);
    part("#skip", HTMLButtonElement).disabled = candidates().length < 2;
    if (showing?.ended || placeShowing() >= 0) return;
    const here = location.pathname + location.search;
    tuneTo(candidates().find((item) => "page" in item && item.page === here) ?? candidates()[0]);
  },
});
part("#skip", HTMLElement).onclick = next;
setInterval(tick, 250);
keepAwake(true);
