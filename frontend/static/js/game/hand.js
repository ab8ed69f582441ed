// Picking cards up and putting them down, the same for mouse, touch and keyboard.

import { cardName } from "../board/faces.js";
import { gettext } from "../words.js";
import { announce, remark } from "./notices.js";
import { listed } from "./position.js";

/** @import { Board } from "../board/board.js" */
/** @import { MoveIntent, Tail } from "../types" */
/** @import { Game } from "./game.js" */

export class Hand {
  /** @type {(Tail & { card: string }) | null} */
  held = null;
  #board;
  #game;

  /** @param {Board} board @param {Game} game */
  constructor(board, game) {
    this.#board = board;
    this.#game = game;
  }

  /** A card that cannot move stands for the run at the end of its column. @param {Tail} tail */
  pickUp({ column, count }) {
    const { position } = this.#game;
    if (position?.state.status !== "playing") return;
    const { up, run } = position.state.columns[column];
    const unsure = position.unsettled.includes(column) && count <= up.length;
    const taken = Math.min(count, unsure ? count : run, up.length);
    this.held = taken ? { column, count: taken, card: up[up.length - taken] } : null;
    const places = this.refresh().map((target) => target + 1);
    if (!this.held) return;
    const blanks = { card: cardName(this.held.card), columns: places.join(", ") };
    announce(
      places.length
        ? gettext("Holding the %(card)s. It can go to column %(columns)s.", blanks)
        : gettext("Holding the %(card)s. It has no place.", blanks),
    );
  }

  release() {
    this.held = null;
    this.refresh();
  }

  /** False only if the server has already ruled it out. @param {number} to */
  mayGo(to, orFewer = false) {
    return to !== this.held?.column && this.#listed({ to, orFewer }) !== null;
  }

  /** Without a column, the cards go to their best place. @param {number} [to] */
  putDown(to, orFewer = false) {
    if (!this.held) return;
    const { column: from, count, card } = this.held;
    const refused = this.#listed({ to, orFewer }) === null;
    this.release();
    if (!refused) this.#game.do({ do: "move", from, count, card, to, orFewer });
    else if (to === undefined) {
      remark(gettext("There is no better place for the %(card)s.", { card: cardName(card) }));
    } else remark(gettext("A card goes on a card one rank higher, or into an empty column."));
  }

  /** A click on a column: move the held cards there if they fit, or take these instead. */
  choose(/** @type {Tail} */ tail, orFewer = false) {
    if (this.mayGo(tail.column, orFewer)) this.putDown(tail.column, orFewer);
    else this.pickUp(tail);
  }

  /** Lets go of cards that are no longer there, and lights and returns the places for the rest. */
  refresh() {
    const { held } = this;
    const columns = this.#board.view.columns;
    if (held && columns[held.column].up.at(-held.count) !== held.card) this.held = null;
    const targets = [...columns.keys()].filter((to) => this.#listed({ to }));
    this.#board.hold(this.held, targets);
    return targets;
  }

  /** @param {Pick<MoveIntent, "to" | "orFewer">} where */
  #listed(where) {
    const { held } = this;
    const { position } = this.#game;
    return (
      held && position && listed(position, { do: "move", from: held.column, ...held, ...where })
    );
  }
}
