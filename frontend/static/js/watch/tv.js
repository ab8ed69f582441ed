// The TV: the watch socket names the best game, and that game's own socket shows it.

import { part } from "../archive/parts.js";
import { Board } from "../board/board.js";
import { duration } from "../duration.js";
import { connect } from "../socket.js";

/** @import { State } from "../types" */
/** @import { LiveTable } from "./types" */

const RESULT_SHOWN_MS = 5000;
const STANDINGS = { playing: "Live", won: "Won", lost: "Gave up" };

const board = new Board(part("#board", HTMLElement));
/** @type {LiveTable[]} */
let tables = [];
/** Games that are over or closed to us, which the list may still name for a moment. */
const gone = new Set();
/** @type {{ game: string, socket: { close(): void }, ended: boolean } | null} */
let showing = null;
let clock = { clock_ms: 0, ticking: false, readAt: 0 };

/** @param {string} id @param {string | number} text */
function write(id, text) {
  const element = part(`#${id}`, HTMLElement);
  if (element.textContent !== String(text)) element.textContent = String(text);
}

const candidates = () => tables.filter(({ game }) => !gone.has(game));

/** @param {LiveTable | undefined} table */
function tuneTo(table) {
  showing?.socket.close();
  showing = null;
  part("#on-air", HTMLElement).hidden = !table;
  part("#off-air", HTMLElement).hidden = !!table;
  write("waiting", "No table is open to watch just now. The TV starts with the next game.");
  if (!table) return;
  const { game, name, suits, view } = table;
  part("#name", HTMLAnchorElement).href = `/games/${game}/`;
  write("name", name);
  write("suits", suits === 1 ? "1 suit" : `${suits} suits`);
  write("audience", "–");
  board.show(view, false);
  const socket = connect(`/ws/games/${game}/?audience&watch`, {
    onMessage(message) {
      if (message.type === "state") showState(message);
      if (message.type === "audience") write("audience", message.count);
    },
    onStatus(status) {
      if (status === "reconnecting") write("standing", "Reconnecting");
      if (status === "refused") moveOnFrom(game);
    },
  });
  showing = { game, socket, ended: false };
}

/** @param {string} game */
function moveOnFrom(game) {
  gone.add(game);
  if (showing?.game === game) tuneTo(candidates()[0]);
}

/** @param {State} state */
function showState(state) {
  board.show(state);
  write("moves", state.moves);
  write("score", state.score);
  write("standing", STANDINGS[state.status]);
  part("#standing", HTMLElement).className =
    `badge ${state.status === "playing" ? "live" : "gold"}`;
  clock = { clock_ms: state.clock_ms, ticking: state.ticking, readAt: performance.now() };
  tick();
  if (showing && state.status !== "playing") {
    showing.ended = true;
    setTimeout(moveOnFrom, RESULT_SHOWN_MS, showing.game);
  }
}

function tick() {
  write("time", duration(clock.clock_ms + (clock.ticking ? performance.now() - clock.readAt : 0)));
}

const placeShowing = () => candidates().findIndex(({ game }) => game === showing?.game);

connect("/ws/watch/", {
  onMessage(message) {
    if (message.type !== "live") return;
    tables = message.tables;
    for (const game of gone) if (!tables.some((table) => table.game === game)) gone.delete(game);
    part("#skip", HTMLButtonElement).disabled = candidates().length < 2;
    if (!showing?.ended && placeShowing() < 0) tuneTo(candidates()[0]);
  },
});
part("#skip", HTMLElement).onclick = () =>
  tuneTo(candidates()[placeShowing() + 1] ?? candidates()[0]);
setInterval(tick, 250);
