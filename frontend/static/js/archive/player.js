// Shows one frame of a recorded game at a time.

import { Board } from "../board/board.js";
import { frameAt } from "./film.js";

/** @import { Frame } from "./film.js" */

export class Player {
  index = 0;

  /** @param {HTMLElement} element @param {Frame[]} frames */
  constructor(element, frames) {
    this.board = new Board(element);
    this.frames = frames;
    this.board.show(this.frame.view, false);
  }

  get frame() {
    return this.frames[this.index];
  }

  get last() {
    return this.frames.length - 1;
  }

  /** The game's length on its own clock, in milliseconds. */
  get length() {
    return this.frames[this.last].clock_ms;
  }

  /** Cards glide over a single step, and jump over more. @param {number} index */
  show(index) {
    const before = this.index;
    this.index = Math.max(0, Math.min(index, this.last));
    const steps = Math.abs(this.index - before);
    if (steps) this.board.show(this.frame.view, steps > 1 ? false : undefined);
    return this.frame;
  }

  /** Shows the table as it was at a time on the game's clock. @param {number} milliseconds */
  seek(milliseconds) {
    return this.show(frameAt(this.frames, milliseconds));
  }

  /** Changes to another recording. @param {Frame[]} frames @param {number} index */
  load(frames, index) {
    this.frames = frames;
    this.index = index;
    this.board.show(this.frame.view, false);
  }
}
