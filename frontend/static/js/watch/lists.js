// The watch page: keeps its lists up to date without moving anything under the pointer.

import { part } from "../archive/parts.js";
import { keepAwake } from "../awake.js";
import { Board } from "../board/board.js";
import { connect } from "../socket.js";
import { gettext } from "../words.js";
import { playReel } from "./reel.js";

/** @import { Live } from "./types" */

/** A tile joins its replay this far in, since all openings look alike. */
const UNDER_WAY = 0.4;

const tiles = part("#tiles", HTMLElement);
const still = matchMedia("(prefers-reduced-motion: reduce)");
/** @type {WeakMap<Element, Board>} */
const boards = new WeakMap();

/** @param {ParentNode} list @param {string | null} game */
const tileOf = (list, game) => list.querySelector(`[data-game="${game}"]`);

/** @param {string} game */
const smallTable = (game) => part(`[data-game="${game}"] .small-table`, HTMLElement);

/** Changes only what differs, so that focus and a half-made click survive. */
function patch(/** @type {Element} */ shown, /** @type {Element} */ fresh) {
  if (shown.isEqualNode(fresh) || shown.matches(".small-table")) return;
  const [before, after] = [[...shown.childNodes], [...fresh.childNodes]];
  if (!shown.cloneNode().isEqualNode(fresh.cloneNode())) return shown.replaceWith(fresh);
  if (before.length !== after.length) return shown.replaceChildren(...after);
  before.forEach((node, index) => {
    const other = after[index];
    if (node instanceof Element && other instanceof Element) patch(node, other);
    else if (!node.isEqualNode(other)) node.replaceWith(other);
  });
}

/** @param {Live} live */
function show({ html, tables, replays }) {
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const tile of [...tiles.children]) {
    const fresh = tileOf(page, tile.getAttribute("data-game"));
    if (fresh) patch(tile, fresh);
    else tile.remove();
    fresh?.remove();
  }
  tiles.append(...page.querySelectorAll("#tiles > li"));
  for (const id of ["quiet", "numbers"]) {
    patch(part(`#${id}`, HTMLElement), /** @type {Element} */ (page.getElementById(id)));
  }
  keepAwake(tables.length > 0);

  for (const { game, view } of tables) {
    const element = smallTable(game);
    const board = boards.get(element) ?? new Board(element);
    boards.set(element, board);
    if (JSON.stringify(view) !== JSON.stringify(board.view)) board.show(view);
  }
  for (const { frames } of replays) {
    const element = smallTable(frames);
    if (boards.has(element)) continue;
    const board = new Board(element);
    boards.set(element, board);
    loop(board, frames, UNDER_WAY);
  }
}

/** Plays a replay for as long as its tile is listed. For those who want no motion it stays still.
 * @param {Board} board @param {string} frames */
function loop(board, frames, skipped = 0) {
  const reel = playReel(
    board,
    frames,
    {
      onFrame() {
        if (!board.element.isConnected || still.matches) reel.close();
      },
      onEnd: () => board.element.isConnected && loop(board, frames),
    },
    skipped,
  );
}

connect("/ws/watch/", {
  onMessage: (message) => message.type === "live" && show(message),
  onStatus(status) {
    part("#connection", HTMLElement).textContent =
      status === "open" ? "" : gettext("Reconnecting…");
  },
});
